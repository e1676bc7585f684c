package dev.bootlace.tests;

import dev.bootlace.AdaptiveParameters;
import dev.bootlace.BfvParameters;
import dev.bootlace.BlindRotation;
import dev.bootlace.Circuit;
import dev.bootlace.ClientKey;
import dev.bootlace.EncryptedBits;
import dev.bootlace.EncryptionKey;
import dev.bootlace.Evaluator;
import dev.bootlace.ExternalProduct;
import dev.bootlace.Gate;
import dev.bootlace.GswParameters;
import dev.bootlace.IntType;
import dev.bootlace.IntWire;
import dev.bootlace.KeyDistribution;
import dev.bootlace.LookupTable;
import dev.bootlace.NtruParameters;
import dev.bootlace.Parameters;
import dev.bootlace.RgswParameters;
import dev.bootlace.ServerKey;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The smallest set of each engine and key layout, and the files that stand for a release. Files
 * that a release wrote never change: {@link #main} writes those of a new format version to a new
 * folder.
 */
public final class Fixtures {
  static final Path FOLDER =
      Path.of(System.getProperty("bootlace.root"), "tests/src/test/resources/stored");
  static final IntType TYPE = IntType.signed(5);
  static final LookupTable FLIP = LookupTable.of(2, x -> 3 - x);

  private Fixtures() {}

  static Map<String, Parameters> sets() {
    ExternalProduct product = ExternalProduct.approximate(101711873, 8, 2);
    Supplier<RgswParameters.Builder> rgsw =
        () ->
            RgswParameters.builder()
                .tableBits(2)
                .lweDimension(4)
                .ringDegree(128)
                .externalProduct(product)
                .keySwitch(20, 3, 5);
    BfvParameters bfv =
        ((BfvParameters) Parameters.named("toy-batch")).toBuilder().tableBits(2).build();
    Supplier<GswParameters.Builder> gsw =
        () ->
            ((GswParameters) Parameters.named("toy-amortized"))
                .toBuilder().tableBits(2).primes(2).inverseNtt(1, 4);
    Map<String, Parameters> sets = new LinkedHashMap<>();
    sets.put("rgsw", rgsw.get().build());
    sets.put("rgsw-ternary", rgsw.get().lweKey(KeyDistribution.TERNARY).build());
    sets.put("rgsw-ap", rgsw.get().blindRotation(BlindRotation.ap(2, 4)).build());
    sets.put("rgsw-lmk", rgsw.get().blindRotation(BlindRotation.lmk(4)).build());
    sets.put(
        "ntru",
        NtruParameters.builder()
            .tableBits(2)
            .lweDimension(4)
            .ringDegree(128)
            .externalProducts(
                ExternalProduct.gadget(101711873, 6), 2, ExternalProduct.gadget(101711873, 7))
            .keySwitch(20, 3, 5)
            .build());
    sets.put("bfv", bfv);
    sets.put("gsw", gsw.get().build());
    sets.put("gsw-single", gsw.get().ringDegree(16).notAmortized(20, 3, 5).build());
    sets.put(
        "adaptive",
        AdaptiveParameters.of(
            rgsw.get().lweDimension(1).ringDegree(32).tableBits(2).build(),
            bfv.toBuilder().lweKeyWeight(0).build(),
            4));
    sets.replaceAll((name, set) -> set.allowInsecure());
    return sets;
  }

  /** Has every operation of the builder that a stored circuit tells apart. */
  static Circuit circuit() {
    Circuit.Builder c = Circuit.builder();
    IntWire x = c.input("x", TYPE);
    IntWire y = c.input("größe", TYPE);
    c.output("sum", x.add(y).sum());
    c.output("mixed", x.gt(y).select(x.sub(y), x.xor(y).or(1).and(y)));
    c.output("equal", x.eq(y));
    c.output("quotient", x.mul(y).div(3).add(x.rem(y).shiftRight(1)));
    c.output(
        "table",
        x.cast(IntType.unsigned(2)).lookup(LookupTable.of(IntType.unsigned(2), TYPE, v -> -v)));
    c.output("shifted", x.shiftLeft(1));
    return c.build();
  }

  public static void main(String[] args) throws IOException {
    Path version = Files.createDirectory(Files.createDirectories(FOLDER).resolve(args[0]));
    circuit().writeTo(version.resolve("circuit.bin"));
    serialize(circuit(), version.resolve("circuit.ser"));
    for (Map.Entry<String, Parameters> set : sets().entrySet()) {
      Path folder = Files.createDirectory(version.resolve(set.getKey()));
      try (ClientKey client = ClientKey.generate(set.getValue());
          ServerKey server = client.newServerKey();
          EncryptionKey encryption = client.newEncryptionKey()) {
        set.getValue().writeJson(folder.resolve("parameters.json"));
        client.writeTo(folder.resolve("client.key"));
        server.writeTo(folder.resolve("server.key"));
        encryption.writeTo(folder.resolve("encryption.key"));
        Evaluator fhe = Evaluator.of(server);
        Circuit.Builder c = Circuit.builder();
        c.output("each", c.inputBit("one")).output("same", c.inputBit("many"));
        EncryptedBits bits = client.encryptBits(true, false);
        EncryptedBits repeated =
            fhe.run(c.build(), Map.of("one", bits.slice(0, 1), "many", bits)).bits("each");
        // Between them, these have a segment of every form.
        bits.concat(
                fhe.gate(Gate.NOT, bits),
                fhe.gate(Gate.XOR, bits, repeated),
                encryption.encryptBits(true),
                repeated,
                fhe.clearBits(false))
            .writeTo(folder.resolve("bits.ct"));
        fhe.lookup(FLIP, client.encryptDigits(0, 1, 2, 3)).writeTo(folder.resolve("digits.ct"));
        client.encrypt(TYPE, -16, 15).writeTo(folder.resolve("signed.ct"));
        encryption.encrypt(IntType.unsigned(3), 7, 2).writeTo(folder.resolve("unsigned.ct"));
        serialize(client.encrypt(TYPE, -3), folder.resolve("signed.ser"));
      }
    }
  }

  private static void serialize(Object value, Path file) throws IOException {
    try (ObjectOutputStream out = new ObjectOutputStream(Files.newOutputStream(file))) {
      out.writeObject(value);
    }
  }
}
