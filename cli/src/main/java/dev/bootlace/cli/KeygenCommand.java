package dev.bootlace.cli;

import dev.bootlace.ClientKey;
import dev.bootlace.EncryptionKey;
import dev.bootlace.Parameters;
import dev.bootlace.ServerKey;
import dev.bootlace.internal.store.PendingFile;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "keygen",
    description = "Write client.key (secret), server.key and encryption.key. Never overwrites.")
final class KeygenCommand extends Subcommand {
  @Mixin private ParameterOptions set;

  @Option(names = "--out", paramLabel = "DIR", required = true, description = "Created if missing.")
  private Path folder;

  @Override
  void run(PrintWriter out) throws IOException {
    Parameters parameters = set.usable();
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new IllegalArgumentException(folder + " is not a folder");
    }
    Path clientPath = folder.resolve("client.key");
    Path serverPath = folder.resolve("server.key");
    Path encryptionPath = folder.resolve("encryption.key");
    for (Path path : List.of(clientPath, serverPath, encryptionPath)) {
      if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
        throw new FileAlreadyExistsException(path.toString());
      }
    }
    announceMemory(parameters);
    try (ClientKey client = ClientKey.generate(parameters);
        ServerKey server = client.newServerKey();
        EncryptionKey encryption = client.newEncryptionKey();
        OutputFiles files = new OutputFiles()) {
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      files.claim(clientPath, PendingFile.Access.OWNER_ONLY).write(client::writeTo);
      files.claim(serverPath).write(server::writeTo);
      files.claim(encryptionPath).write(encryption::writeTo);
      files.commitNew();
    }
  }
}
