package dev.bootlace.internal.column;

import dev.bootlace.internal.Checks;
import dev.bootlace.internal.jni.NativeEngine;
import dev.bootlace.internal.jni.NativeLoader;
import dev.bootlace.internal.params.EngineProfile;
import dev.bootlace.internal.params.Variances;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * Encrypts columns with a public key: a ring-form encryption of zeros, as in Lyubashevsky, Peikert
 * and Regev, "On ideal lattices and learning with errors over rings".
 *
 * @param seed of its mask
 * @param body of each of its rows
 * @param profile of its parameters
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
public record PublicCipher(byte[] seed, int[] body, EngineProfile profile) {
  public static final int SEED_BYTES = Segment.Seeded.SEED_BYTES;

  /** Takes the address of a native client key. */
  public static PublicCipher generate(long secret, EngineProfile profile) {
    int[] body = new int[profile.dimension()];
    byte[] seed =
        NativeEngine.newPublicKey(secret, body, profile.freshModulusBits(), profile.errorStddev());
    return new PublicCipher(seed, body, profile);
  }

  public Column encrypt(Encoding encoding, int rows, IntUnaryOperator digitOfRow) {
    NativeLoader.load();
    int dimension = profile.dimension();
    List<Segment> segments = new ArrayList<>();
    for (int first = 0; first < rows; ) {
      Checks.throwIfInterrupted();
      int[] messages = new int[Math.min(rows - first, dimension)];
      for (int i = 0; i < messages.length; i++) {
        messages[i] = encoding.encode(digitOfRow.applyAsInt(first++));
      }
      int[] run =
          NativeEngine.encryptPublicly(
              seed,
              body,
              messages,
              profile.freshModulusBits(),
              profile.errorStddev(),
              Variances.needsGaussianOneTimeKey(dimension, profile.keyNorm()));
      Arrays.setAll(run, i -> round(run[i]));
      segments.add(
          new Segment.Ring(
              Arrays.copyOf(run, dimension),
              Arrays.copyOfRange(run, dimension, run.length),
              profile.noise().publiclyEncrypted()));
    }
    return new Column(segments);
  }

  /** Ties go to even, since a binary key would add up any bias. */
  private static int round(int word) {
    int dropped = Integer.SIZE - Variances.PUBLIC_WORD_BITS;
    return (word + (1 << (dropped - 1)) - 1 + ((word >> dropped) & 1)) & (-1 << dropped);
  }
}
