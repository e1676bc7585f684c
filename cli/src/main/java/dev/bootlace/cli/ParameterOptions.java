package dev.bootlace.cli;

import static dev.bootlace.internal.text.TextFile.quote;

import dev.bootlace.Parameters;
import dev.bootlace.internal.CoreAccess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The options of commands that make keys. */
final class ParameterOptions {
  @Option(
      names = "--params",
      paramLabel = "NAME|FILE",
      defaultValue = "gates",
      description = "A named set or a JSON file (default: gates).")
  private String source;

  @Option(names = "--allow-insecure", description = "Accept an insecure set, for experiments.")
  private boolean allowInsecure;

  /** Returns the set, if keys may be made for it. */
  Parameters usable() throws IOException {
    Parameters parameters = allowInsecure ? find(source).allowInsecure() : find(source);
    CoreAccess.get().requireUsable(parameters);
    return parameters;
  }

  /** A name wins over a file, so that a stray file cannot stand in for a named set. */
  static Parameters find(String source) throws IOException {
    if (Parameters.names().contains(source)) {
      return Parameters.named(source);
    }
    if (source.isEmpty() || !Files.exists(Path.of(source))) {
      throw new IllegalArgumentException(
          "unknown parameter set "
              + quote(source)
              + ": it is no file, and not one of "
              + Parameters.names());
    }
    return Parameters.readJson(Path.of(source));
  }
}
