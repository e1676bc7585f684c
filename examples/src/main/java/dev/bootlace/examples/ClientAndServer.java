package dev.bootlace.examples;

import dev.bootlace.Circuit;
import dev.bootlace.ClientKey;
import dev.bootlace.Encrypted;
import dev.bootlace.EncryptedBits;
import dev.bootlace.Evaluator;
import dev.bootlace.IntType;
import dev.bootlace.Parameters;
import dev.bootlace.Results;
import dev.bootlace.ServerKey;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;

/**
 * A client asks which of its ages are above a limit, and a server that sees neither answers. Takes
 * the path of circuits/greater8.txt and a folder for the exchange. Prints [true, false, false].
 */
public final class ClientAndServer {
  private ClientAndServer() {}

  public static void main(String[] args) throws IOException {
    Path folder = Path.of(args[1]);
    try (ClientKey client = ClientKey.generate(Parameters.named("gates"))) {
      try (ServerKey server = client.newServerKey()) {
        server.writeTo(folder.resolve("server.key"));
      }
      client.encrypt(IntType.unsigned(8), 52, 23, 40).writeTo(folder.resolve("ages.ct"));
      client.encrypt(IntType.unsigned(8), 40).writeTo(folder.resolve("limit.ct"));

      serve(Circuit.readBristol(Path.of(args[0])), folder);

      boolean[] older = client.decrypt(EncryptedBits.readFrom(folder.resolve("older.ct")));
      System.out.println(Arrays.toString(older));
    }
  }

  /** Has only the files. The one-row limit is broadcast over the ages. */
  private static void serve(Circuit greater, Path folder) throws IOException {
    try (ServerKey key = ServerKey.readFrom(folder.resolve("server.key"))) {
      Encrypted ages = Encrypted.readFrom(folder.resolve("ages.ct"));
      Encrypted limit = Encrypted.readFrom(folder.resolve("limit.ct"));
      Results results = Evaluator.of(key).run(greater, Map.of("in0", ages, "in1", limit));
      results.bits("out0").writeTo(folder.resolve("older.ct"));
    }
  }
}
