package dev.bootlace.cli;

import dev.bootlace.ClientKey;
import dev.bootlace.Encrypted;
import dev.bootlace.EncryptedBits;
import dev.bootlace.EncryptedDigits;
import dev.bootlace.EncryptedInts;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Arrays;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "decrypt", description = "Print one decimal integer for each row.")
final class DecryptCommand extends Subcommand {
  @Option(
      names = "--key",
      paramLabel = "client.key",
      required = true,
      description = "The client key.")
  private Path key;

  @Option(names = "--in", paramLabel = "R.ct", required = true, description = "The ciphertext.")
  private Path input;

  @Override
  void run(PrintWriter out) throws IOException {
    try (ClientKey client = ClientKey.readFrom(key)) {
      Encrypted ciphertext = Encrypted.readFrom(input);
      if (ciphertext instanceof EncryptedBits bits) {
        for (boolean bit : client.decrypt(bits)) {
          out.println(bit ? 1 : 0);
        }
      } else if (ciphertext instanceof EncryptedDigits digits) {
        Arrays.stream(client.decrypt(digits)).forEach(out::println);
      } else {
        Arrays.stream(client.decryptBig((EncryptedInts) ciphertext)).forEach(out::println);
      }
    }
  }
}
