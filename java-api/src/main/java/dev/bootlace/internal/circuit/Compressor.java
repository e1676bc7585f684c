package dev.bootlace.internal.circuit;

/**
 * Adds up at least three digits of one place.
 *
 * @param program its outputs are the digit that stays and the carry
 */
public record Compressor(Program program) {
  int terms() {
    return program.inputs();
  }

  /** Returns how many sums a round makes of so many digits. The last may be padded with zeros. */
  int groups(int digits) {
    return (int) (((long) digits + terms() - 3) / terms());
  }

  /** Returns how many of them those sums take. */
  int taken(int digits) {
    return (int) Math.min(digits, (long) groups(digits) * terms());
  }
}
