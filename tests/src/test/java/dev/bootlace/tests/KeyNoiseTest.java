package dev.bootlace.tests;

import static dev.bootlace.tests.KeyRows.each;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.bootlace.ClientKey;
import dev.bootlace.EncryptionKey;
import dev.bootlace.IntType;
import dev.bootlace.Parameters;
import dev.bootlace.ServerKey;
import dev.bootlace.internal.CoreAccess;
import dev.bootlace.internal.params.EngineProfile;
import dev.bootlace.internal.store.PendingFile;
import dev.bootlace.internal.text.JsonObject;
import dev.bootlace.tests.KeyRows.Gadget;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Opens whole stored keys with their client key. A row opens to a small error only under the mask
 * of its own seed and number, so distinct seeds mean that no mask is used twice.
 */
class KeyNoiseTest {
  private static final int KEYS = 12;
  private static final double STDDEV = 3.19;

  private final KeyRows rows = new KeyRows();

  static Stream<String> sets() {
    return Fixtures.sets().keySet().stream();
  }

  private static Container stored(PendingFile.Content key, int kind) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    key.writeTo(out);
    return Container.open(out.toByteArray(), kind);
  }

  @ParameterizedTest
  @MethodSource("sets")
  void everyRowHasAFullErrorAndAMaskOfItsOwn(String name) throws IOException {
    Parameters set = Fixtures.sets().get(name);
    try (ClientKey client = ClientKey.generate(set)) {
      ByteBuffer secret = stored(client::writeTo, 1).payload();
      EngineProfile profile = CoreAccess.get().profileOf(set);
      long[] z = take(secret, profile.dimension());
      for (int key = 0; key < KEYS; key++) {
        try (ServerKey server = client.newServerKey()) {
          Container file = stored(server::writeTo, 2);
          rows.read(
              file.payload(),
              () -> open(set.engine(), JsonObject.parse(file.parameters()), z, secret.slice()));
        }
        for (int i = 0; i < 16; i++) {
          rows.read(
              stored(client.newEncryptionKey()::writeTo, 4).payload(),
              () -> rows.encryptionKey(z, profile.freshModulusBits()));
        }
      }
    }
    assertThat(rows.seeds).doesNotHaveDuplicates();
    assertThat(
            rows.errors.values().stream()
                .flatMap(List::stream)
                .map(errors -> Arrays.toString(Arrays.copyOf(errors, 64))))
        .doesNotHaveDuplicates();
    rows.errors.forEach(
        (part, errors) -> {
          // A circulant error is (1 - X) * e, whose neighbours are correlated: hence seven standard
          // errors.
          double variance =
              part.startsWith("NGS")
                  ? 2.0 / 3
                  : STDDEV * STDDEV * (part.startsWith("circulant") ? 2 : 1);
          double[] all =
              errors.stream()
                  .flatMapToLong(Arrays::stream)
                  .mapToDouble(error -> error / Math.sqrt(variance))
                  .toArray();
          assertThat(Arrays.stream(all).sum() / all.length)
              .as(part)
              .isCloseTo(0, within(6 / Math.sqrt(all.length)));
          assertThat(Arrays.stream(all).map(x -> x * x).sum() / all.length)
              .as(part)
              .isCloseTo(1, within(7 * Math.sqrt(2.0 / all.length)));
        });
  }

  @ParameterizedTest
  @MethodSource("sets")
  void noTwoCiphertextsShareAMask(String name) {
    try (ClientKey client = ClientKey.generate(Fixtures.sets().get(name));
        ServerKey server = client.newServerKey();
        EncryptionKey encryption = client.newEncryptionKey()) {
      IntType type = IntType.unsigned(2);
      List<String> masks =
          IntStream.range(0, 4)
              .parallel()
              .mapToObj(
                  i ->
                      i % 2 == 0
                          ? client.encrypt(type, new long[4200])
                          : encryption.encrypt(type, new long[300]))
              .flatMap(ints -> CoreAccess.get().columnsOf(server, ints).stream())
              .flatMap(column -> Arrays.stream(column.samples(0, column.rows())))
              .map(sample -> Arrays.toString(Arrays.copyOf(sample.words(), 4)))
              .toList();
      assertThat(new HashSet<>(masks)).hasSize(2 * 2 * 4500);
    }
  }

  private void open(String engine, JsonObject set, long[] z, ByteBuffer secret) {
    switch (engine) {
      case "rgsw" -> rgsw(set, z, take(secret, set.takeInt("lwe_dimension")));
      case "ntru" -> ntru(set, z, take(secret, set.takeInt("lwe_dimension")));
      case "bfv" -> bfv(set, z, take(secret, set.takeInt("ring_degree")));
      case "gsw" ->
          gsw(
              set,
              z,
              take(secret, set.takeInt("ring_degree")),
              take(secret, set.takeInt("circulant_degree")));
      default ->
          List.of("rgsw", "bfv").forEach(part -> open(part, set.takeObject(part), z, secret));
    }
  }

  private void rgsw(JsonObject set, long[] z, long[] s) {
    rows.lweSwitch("key switch", z, s, set.takeObject("key_switch"));
    Gadget gadget = Gadget.of(set.takeObject("external_product"));
    JsonObject rotation =
        set.has("blind_rotation")
            ? set.takeObject("blind_rotation")
            : JsonObject.parse("{\"kind\": \"ginx\"}");
    String kind = rotation.takeString("kind");
    int n = z.length;
    List<Integer> exponents = new ArrayList<>(kind.equals("lmk") ? List.of(1) : List.of());
    if (kind.equals("ap")) {
      int base = 1 << rotation.takeInt("base_bits");
      for (int weight = 2 * n / (int) Math.pow(base, rotation.takeInt("digits"));
          weight < 2 * n;
          weight *= base) {
        for (int value = 1; value < base; value++) {
          exponents.add(value * weight);
        }
      }
    }
    int[] signs =
        !kind.equals("ginx")
            ? new int[0]
            : set.takeString("lwe_key").equals("binary") ? new int[] {1} : new int[] {1, -1};
    List<long[]> messages =
        Arrays.stream(s)
            .boxed()
            .flatMap(
                bit ->
                    Stream.concat(
                        Arrays.stream(signs)
                            .mapToObj(
                                sign -> substituted(new long[] {bit == sign ? 1 : 0}, 1, 1, n)),
                        exponents.stream().map(e -> substituted(new long[] {0, 1}, e * bit, 1, n))))
            .flatMap(m -> Stream.of(substituted(KeyRows.negacyclic(m, z, gadget.q()), 1, -1, n), m))
            .collect(Collectors.toCollection(ArrayList::new));
    for (int i = 0, window = kind.equals("lmk") ? rotation.takeInt("window") : -1;
        i <= window;
        i++) {
      messages.add(substituted(z, i == 0 ? -5 : KeyRows.power(5, i, 2L * n), -1, n));
    }
    rows.groups("blind rotation", gadget, z, messages);
  }

  private void ntru(JsonObject set, long[] z, long[] s) {
    rows.lweSwitch("key switch", z, s, set.takeObject("key_switch"));
    long[] f = substituted(z, 1, 2 << set.takeInt("table_bits"), z.length);
    f[0]++;
    Gadget first = Gadget.of(set.takeObject("first_product"));
    Gadget second = Gadget.of(set.takeObject("second_product"));
    for (int i = 0, steps = set.takeInt("first_steps"); i < s.length; i++) {
      rows.ngsRows(
          i < steps ? "NGS, first base" : "NGS, second base", i < steps ? first : second, f, s[i]);
    }
  }

  private void bfv(JsonObject set, long[] z, long[] s) {
    long[] chain = set.takeLongs("primes");
    long[] primes =
        LongStream.concat(Arrays.stream(chain), Arrays.stream(set.takeLongs("special_primes")))
            .toArray();
    int t = set.takeInt("plaintext_modulus");
    int top = chain.length;
    int digit = set.takeInt("digit_primes");
    int low = top - 3 - Integer.numberOfTrailingZeros(t - 1);
    for (int first = 0; first < top; first += digit) {
      rows.leveled("rotation key", primes, t, s, true);
    }
    for (int i = 0; i < z.length >> Integer.numberOfTrailingZeros(z.length) / 2; i++) {
      rows.leveled("encrypted LWE key", chain, t, s, false);
    }
    for (int first = 0; first < top - 1; first += digit + 1) {
      rows.leveled("relinearisation key", primes, t, s, true);
    }
    for (int left = 3 * set.takeInt("decoding_stages") + 1; left > 0; left--) {
      rows.leveled("decoding keys", Arrays.copyOf(primes, 2 * low + 1), t, s, true);
    }
    rows.groups(
        "extraction",
        Gadget.of(set.takeObject("key_switch")),
        substituted(z, s.length / z.length, 1, s.length),
        List.of(substituted(s, 1, -1, s.length)));
  }

  private void gsw(JsonObject set, long[] z, long[] s, long[] root) {
    int p = root.length;
    long[] c = each(p, i -> root[i] - root[(i + p - 1) % p]);
    if (set.has("packing")) {
      rows.groups(
          "packing",
          Gadget.of(set.takeObject("packing").takeObject("product")),
          s,
          Arrays.stream(z).mapToObj(x -> substituted(new long[] {x}, 1, -1, s.length)).toList());
    } else {
      rows.lweSwitch("entry switch", z, s, set.takeObject("entry_switch"));
    }
    long step = 2L * p * (p - 1);
    long[] primes =
        LongStream.iterate((1L << 48) / step * step + 1, q -> q - step)
            .filter(q -> BigInteger.valueOf(q).isProbablePrime(64))
            .limit(set.takeInt("primes"))
            .toArray();
    rows.circulantList("circulant powers", 2 * s.length, primes, c);
    rows.circulantList("circulant automorphisms", (p - 1) / s.length - 1 + s.length - 1, primes, c);
    rows.circulantList("circulant key", 2, primes, c);
    rows.lweSwitch("exit switch", c, z, set.takeObject("key_switch"));
  }

  private static long[] take(ByteBuffer secret, int count) {
    return each(count, i -> secret.get());
  }

  /** Returns factor * a(X^power) modulo X^degree + 1. */
  private static long[] substituted(long[] a, long power, long factor, int degree) {
    long[] result = new long[degree];
    for (int i = 0; i < a.length; i++) {
      int at = Math.floorMod(i * power, 2 * degree);
      result[at % degree] += (at < degree ? factor : -factor) * a[i];
    }
    return result;
  }
}
