package dev.bootlace;

/** A boolean in each row of a circuit under construction. Immutable. */
public final class BitWire {
  private final IntWire bit;

  BitWire(IntWire bit) {
    this.bit = bit;
  }

  public BitWire and(BitWire other) {
    return new BitWire(bit.and(other.bit));
  }

  public BitWire and(boolean value) {
    return new BitWire(bit.and(value ? 1 : 0));
  }

  public BitWire or(BitWire other) {
    return new BitWire(bit.or(other.bit));
  }

  public BitWire or(boolean value) {
    return new BitWire(bit.or(value ? 1 : 0));
  }

  public BitWire xor(BitWire other) {
    return new BitWire(bit.xor(other.bit));
  }

  public BitWire xor(boolean value) {
    return new BitWire(bit.xor(value ? 1 : 0));
  }

  public BitWire not() {
    return new BitWire(bit.not());
  }

  /** Chooses in each row. The result's type holds both. */
  public IntWire select(IntWire ifTrue, IntWire ifFalse) {
    return bit.select(ifTrue, ifFalse);
  }

  /** The constant wraps to the wire's type. */
  public IntWire select(IntWire ifTrue, long ifFalse) {
    return select(ifTrue, ifTrue.constant(ifFalse));
  }

  public IntWire select(long ifTrue, IntWire ifFalse) {
    return select(ifFalse.constant(ifTrue), ifFalse);
  }

  public BitWire select(BitWire ifTrue, BitWire ifFalse) {
    return new BitWire(select(ifTrue.bit, ifFalse.bit));
  }

  /** Counts the rows in which this is true, as one row of u32. See {@link IntWire#sum}. */
  public IntWire count() {
    return bit.sum();
  }

  /** Returns 0 or 1, as u1. */
  public IntWire toInt() {
    return bit;
  }

  @Override
  public String toString() {
    return "BitWire";
  }
}
