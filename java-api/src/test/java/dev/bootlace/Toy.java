package dev.bootlace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bootlace.internal.store.PendingFile;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.zip.CRC32C;

/** One toy key pair for all tests, and helpers around it. */
final class Toy {
  static final RgswParameters SET = (RgswParameters) Parameters.named("toy-rgsw").allowInsecure();
  static final ClientKey CLIENT = ClientKey.generate(SET);
  static final ServerKey SERVER = CLIENT.newServerKey();

  /** Tight enough that three bootstrapped inputs use the whole budget, as under gates. */
  static final RgswParameters TIGHT =
      SET.toBuilder()
          .tableBits(1)
          .inputWeight(3)
          .keySwitch(24, 2, 10)
          .ringDegree(1024)
          .build()
          .allowInsecure();

  static final Parameters NTRU = Parameters.named("toy-ntru").allowInsecure();

  static final GswParameters AMORTIZED =
      (GswParameters) Parameters.named("toy-amortized").allowInsecure();

  static final BfvParameters BATCH = (BfvParameters) Parameters.named("toy-batch").allowInsecure();

  /** With bits at q/3 and one decoding stage, as in Liu and Wang's paper. */
  static final BfvParameters THIRDS =
      BATCH.toBuilder().bitModulus(3).decodingStages(1).planPrimes().build().allowInsecure();

  static final AdaptiveParameters ADAPTIVE =
      AdaptiveParameters.of(SET, wider(2).lweDimension(SET.ringDegree()).build(), 40)
          .allowInsecure();

  /** Integers are in radix 4 here, and a product of digits needs a refresh. */
  static final RgswParameters RGSW_DIGITS =
      SET.toBuilder()
          .tableBits(4)
          .inputWeight(9)
          .lweDimension(8)
          .ringDegree(512)
          .externalProduct(ExternalProduct.gadget(101711873, 4))
          .keySwitch(24, 2, 10)
          .build()
          .allowInsecure();

  /** And here in radix 8, with a table bit to spare. */
  static final BfvParameters BATCH_DIGITS =
      wider(7)
          .lweDimension(16)
          .lweKeyWeight(4)
          .inputWeight(20)
          .ringDegree(128)
          .plaintextModulus(3329)
          .polynomial(4, 4)
          .build()
          .allowInsecure();

  private Toy() {}

  private static BfvParameters.Builder wider(int tableBits) {
    return BfvParameters.builder()
        .tableBits(tableBits)
        .ringDegree(512)
        .plaintextModulus(12289)
        .polynomial(5, 5)
        .keySwitch(101711873, 4);
  }

  static Circuit circuit(byte[] text) throws IOException {
    Path file = Files.createTempFile("circuit", ".txt");
    try {
      return Circuit.readBristol(Files.write(file, text));
    } finally {
      Files.delete(file);
    }
  }

  static Circuit circuit(String text) throws IOException {
    return circuit(text.getBytes(UTF_8));
  }

  static byte[] bytes(PendingFile.Content content) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      content.writeTo(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }

  /** Edits a stored file of one chunk and mends its checksums, as a faulty writer would. */
  static InputStream withPayload(byte[] file, Consumer<ByteBuffer> edit) {
    ByteBuffer bytes = ByteBuffer.wrap(file.clone()).order(ByteOrder.LITTLE_ENDIAN);
    int header = 16 + bytes.getInt(12) + 24;
    int payload = file.length - header - 8;
    edit.accept(bytes.slice(header + 4, payload).order(ByteOrder.LITTLE_ENDIAN));
    CRC32C checksum = new CRC32C();
    checksum.update(bytes.slice(0, header));
    checksum.update(bytes.slice(header + 4, payload));
    return new ByteArrayInputStream(
        bytes.putInt(file.length - 4, (int) checksum.getValue()).array());
  }
}
