package dev.bootlace.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bootlace.internal.text.JsonObject;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Opens the rows that stored keys are made of, as docs/format.md lays them out, with plain
 * arithmetic. It collects their errors by the part of the key, and the seeds of their masks.
 */
final class KeyRows {
  final Map<String, List<long[]>> errors = new LinkedHashMap<>();
  final List<String> seeds = new ArrayList<>();
  private ByteBuffer in;

  /** Factor j of a gadget is 2^(dropped + j * base). */
  record Gadget(long q, int dropped, int base, int digits) {
    static Gadget of(JsonObject product) {
      long q = product.takeLong("modulus");
      int base = product.takeInt("base_bits");
      int digits = product.has("digits") ? product.takeInt("digits") : (bits(q) + base - 1) / base;
      return new Gadget(q, Math.max(0, bits(q) - digits * base), base, digits);
    }
  }

  void read(ByteBuffer payload, Runnable parts) {
    in = payload;
    parts.run();
    assertThat(in.remaining()).isZero();
  }

  void lweSwitch(String part, long[] from, long[] to, JsonObject shape) {
    int bits = shape.takeInt("modulus_bits");
    int base = shape.takeInt("base_bits");
    int digits = shape.takeInt("digits");
    byte[] seed = seed();
    long[] found = new long[from.length * digits];
    for (int row = 0; row < found.length; row++) {
      ByteBuffer mask = Container.keyStream(seed, row, 4 * to.length);
      int phase = in.getInt() - ((int) from[row / digits] << 32 - (row % digits + 1) * base);
      for (long coefficient : to) {
        phase -= (mask.getInt() & -1 << 32 - bits) * (int) coefficient;
      }
      found[row] = phase >> 32 - bits;
    }
    add(part, found);
  }

  void encryptionKey(long[] key, int bits) {
    ByteBuffer stream = Container.keyStream(seed(), 0, 4 * key.length);
    long[] mask =
        LongStream.generate(() -> stream.getInt() & -1 << 32 - bits).limit(key.length).toArray();
    long[] found = new long[key.length];
    for (int i = 0; i < key.length; i++) {
      int phase = in.getInt();
      for (int j = 0; j < key.length; j++) {
        phase -= (int) ((j >= i ? mask[j - i] : -mask[key.length + j - i]) * key[j]);
      }
      found[i] = phase >> 32 - bits;
    }
    add("encryption key", found);
  }

  /** One group of rows for each message. */
  void groups(String part, Gadget gadget, long[] key, List<long[]> messages) {
    byte[] seed = seed();
    long q = gadget.q();
    for (int row = 0; row < messages.size() * gadget.digits(); row++) {
      long[] body = residues(key.length, q);
      long[] product = negacyclic(uniform(seed, row, key.length, q), key, q);
      long[] message = messages.get(row / gadget.digits());
      int shift = gadget.dropped() + row % gadget.digits() * gadget.base();
      add(part, each(key.length, i -> centred(body[i] - product[i] - (message[i] << shift), q)));
    }
  }

  void ngsRows(String part, Gadget gadget, long[] f, long bit) {
    for (int j = 0; j < gadget.digits(); j++) {
      long[] row = residues(f.length, gadget.q());
      row[0] -= bit << gadget.dropped() + j * gadget.base();
      add(part, negacyclic(row, f, gadget.q()));
    }
  }

  /** The rows of a switch key have no message under their last prime. Others have one below t. */
  void leveled(String part, long[] primes, long t, long[] key, boolean switching) {
    byte[] seed = seed();
    int n = key.length;
    for (int j = 0; j < primes.length; j++) {
      long q = primes[j];
      long[] body = residues(n, q);
      if (j == (switching ? primes.length - 1 : 0)) {
        long root =
            LongStream.iterate(2, x -> x + 1)
                .map(x -> power(x, (q - 1) / (2L * n), q))
                .filter(x -> power(x, n, q) == q - 1)
                .findFirst()
                .orElseThrow();
        long psi = LongStream.range(0, n).map(i -> power(root, 2 * i + 1, q)).min().orElseThrow();
        long[] phase =
            phase(body, uniform(seed, j, n, q), key, each(n, i -> power(psi, 2L * i + 1, q)), q);
        long inverse = power(t, q - 2, q);
        add(
            part,
            each(
                n,
                i ->
                    switching
                        ? centred(times(phase[i], inverse, q), q)
                        : Math.round(phase[i] / (double) t)));
      }
    }
  }

  /** For p = 257, whose generator is 3. Row j has no message under the prime after its own. */
  void circulantList(String part, int groups, long[] primes, long[] key) {
    byte[] seed = seed();
    int p = key.length;
    long[] negated = each(p, i -> -key[i]);
    for (int row = 0; row < groups * primes.length; row++) {
      for (int k = 0; k < primes.length; k++) {
        long q = primes[k];
        long[] body = residues(p, q);
        if (k == (row + 1) % primes.length) {
          long w =
              LongStream.iterate(2, x -> x + 1)
                  .map(x -> power(x, (q - 1) / p, q))
                  .filter(x -> x != 1)
                  .findFirst()
                  .orElseThrow();
          long[] mask = Arrays.copyOf(uniform(seed, (long) row * primes.length + k, p - 1, q), p);
          add(
              part,
              phase(
                  body,
                  mask,
                  negated,
                  each(p, t -> t == p - 1 ? 1 : power(w, power(3, t, p), q)),
                  q));
        }
      }
    }
  }

  static long[] each(int count, IntToLongFunction value) {
    return IntStream.range(0, count).mapToLong(value).toArray();
  }

  static long[] negacyclic(long[] left, long[] small, long q) {
    int n = left.length;
    long[] product = new long[n];
    for (int i = 0; i < n; i++) {
      for (int j = 0; j < n; j++) {
        product[(i + j) % n] += left[i] * (i + j < n ? small[j] : -small[j]);
      }
    }
    return each(n, i -> centred(product[i], q));
  }

  /** The coefficients of body + mask * key, where the first two are values at the points. */
  private static long[] phase(long[] body, long[] mask, long[] key, long[] points, long q) {
    int n = key.length;
    long[] sums = new long[n];
    for (int i = 0; i < n; i++) {
      long value = 0;
      for (int j = n - 1; j >= 0; j--) {
        value = times(value, points[i], q) + key[j];
      }
      value = body[i] + times(mask[i], value, q);
      long inverse = power(points[i], q - 2, q);
      for (int j = 0; j < n; j++, value = times(value, inverse, q)) {
        sums[j] += value;
      }
    }
    long scale = power(n, q - 2, q);
    return each(n, j -> centred(times(sums[j] % q, scale, q), q));
  }

  private void add(String part, long[] found) {
    errors.computeIfAbsent(part, name -> new ArrayList<>()).add(found);
  }

  private byte[] seed() {
    byte[] seed = new byte[32];
    in.get(seed);
    seeds.add(HexFormat.of().formatHex(seed));
    return seed;
  }

  private long[] residues(int count, long q) {
    int width = (bits(q) + 7) / 8;
    return each(
        count, i -> IntStream.range(0, width).mapToLong(at -> (in.get() & 0xFFL) << 8 * at).sum());
  }

  private static long[] uniform(byte[] seed, long number, int count, long q) {
    ByteBuffer stream = Container.keyStream(seed, number, 32 * count + 1024);
    return LongStream.generate(() -> stream.getLong() & (1L << bits(q)) - 1)
        .filter(word -> word < q)
        .limit(count)
        .toArray();
  }

  private static int bits(long q) {
    return Long.SIZE - Long.numberOfLeadingZeros(q);
  }

  private static long centred(long x, long q) {
    return Math.floorMod(x + q / 2, q) - q / 2;
  }

  private static long times(long a, long b, long q) {
    return Math.floorMod(a * b - (long) ((double) a * b / q) * q, q);
  }

  static long power(long base, long exponent, long q) {
    return exponent == 0
        ? 1
        : times(power(times(base, base, q), exponent / 2, q), exponent % 2 == 0 ? 1 : base, q);
  }
}
