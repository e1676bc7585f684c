package dev.bootlace.internal.column;

import dev.bootlace.BootlaceException;
import dev.bootlace.internal.Checks;
import dev.bootlace.internal.jni.NativeEngine;
import dev.bootlace.internal.params.EngineProfile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * Encrypts and decrypts columns of digits.
 *
 * @param secret the address of a native client key, which must stay alive while this is used
 * @param profile of its parameters
 * @param encoding of the digits
 */
public record ColumnCipher(long secret, EngineProfile profile, Encoding encoding) {
  public Column encrypt(int rows, IntUnaryOperator digitOfRow) {
    List<Segment> segments = new ArrayList<>();
    for (int first = 0; first < rows; ) {
      Checks.throwIfInterrupted();
      int[] words = new int[Math.min(rows - first, Segment.Seeded.MAX_ROWS)];
      for (int i = 0; i < words.length; i++) {
        words[i] = encoding.encode(digitOfRow.applyAsInt(first++));
      }
      int bits = profile.freshModulusBits();
      byte[] seed = NativeEngine.encrypt(secret, words, bits, profile.errorStddev());
      segments.add(
          new Segment.Seeded(
              seed, 0, false, words, profile.dimension(), bits, profile.noise().fresh()));
    }
    return new Column(segments);
  }

  /** Takes the bits that a sound digit has. */
  public int[] decrypt(Column column, int bits) {
    double allowed =
        profile.noise().allowedVariance(encoding.margin()) + profile.noise().switching();
    int[] digits = new int[column.rows()];
    int row = 0;
    for (Segment segment : column.segments()) {
      if (segment.variance() > allowed) {
        throw new BootlaceException("the ciphertext is too noisy to decrypt reliably");
      }
      for (int from = 0; from < segment.rows(); from += Segment.Expanded.MAX_ROWS) {
        Checks.throwIfInterrupted();
        int to = Math.min(segment.rows(), from + Segment.Expanded.MAX_ROWS);
        int[] phases = NativeEngine.phases(secret, segment.words(from, to));
        for (int phase : phases) {
          digits[row++] = encoding.decode(phase);
        }
        Arrays.fill(phases, 0); // Exact phases of enough rows give away the key.
      }
    }
    if (Arrays.stream(digits).anyMatch(digit -> digit >> bits != 0)) {
      throw new BootlaceException(
          "the ciphertext decrypts to no valid value: it was altered, or a bootstrap failed");
    }
    return digits;
  }
}
