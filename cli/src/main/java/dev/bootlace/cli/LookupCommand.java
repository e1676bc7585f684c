package dev.bootlace.cli;

import dev.bootlace.EncryptedDigits;
import dev.bootlace.LookupTable;
import dev.bootlace.Parameters;
import dev.bootlace.ServerKey;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "lookup", description = "Map each digit through a table.")
final class LookupCommand extends Subcommand {
  @Mixin private EvaluationOptions evaluation;

  @Option(
      names = "--table",
      paramLabel = "TABLE",
      required = true,
      description = "The results for 0, 1, 2 and so on, one on each line.")
  private Path file;

  @Option(names = "--in", paramLabel = "X.ct", required = true, description = "A digit column.")
  private Path input;

  @Option(names = "--out", paramLabel = "Y.ct", required = true, description = "The result.")
  private Path output;

  @Override
  void run(PrintWriter out) throws IOException {
    EncryptedDigits digits = EncryptedDigits.readFrom(input);
    LookupTable table = readTable(digits.parameters());
    try (ServerKey server = evaluation.readKey()) {
      evaluation.evaluate(server, file, List.of(output), fhe -> List.of(fhe.lookup(table, digits)));
    }
  }

  private LookupTable readTable(Parameters parameters) throws IOException {
    int bits = parameters.tableBits();
    int[] entries = ValuesFile.readDigits(file, bits, "a digit of " + parameters);
    if (entries.length != 1 << bits) {
      throw new IllegalArgumentException(
          "%s: the table has %s entries, but digits of %s need %s"
              .formatted(file, entries.length, parameters, 1 << bits));
    }
    return LookupTable.of(bits, digit -> entries[digit]);
  }
}
