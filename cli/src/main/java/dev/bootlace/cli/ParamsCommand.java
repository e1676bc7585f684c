package dev.bootlace.cli;

import static java.util.stream.Collectors.joining;

import dev.bootlace.Parameters;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "params", description = "List the parameter sets, or describe one.")
final class ParamsCommand extends Subcommand {
  private static final String ROW = "%-22s %-9s %-11s %-6s %-9s %-11s %s%n";

  @CommandLine.Parameters(
      arity = "0..1",
      paramLabel = "NAME|FILE",
      description = "The set to describe.")
  private @Nullable String source;

  @Option(names = "--json", description = "Print JSON with every field, which keygen accepts.")
  private boolean json;

  @Override
  void run(PrintWriter out) throws IOException {
    List<Parameters> sets =
        source == null
            ? Parameters.names().stream().map(Parameters::named).toList()
            : List.of(ParameterOptions.find(source));
    if (json) {
      String objects = sets.stream().map(Parameters::toJson).collect(joining(",\n"));
      out.println(source == null ? "[\n" + objects.indent(2) + "]" : objects);
      return;
    }
    out.printf(ROW, "name", "engine", "table bits", "batch", "security", "failure", "server key");
    for (Parameters set : sets) {
      out.printf(
          ROW,
          set.name(),
          set.engine(),
          set.tableBits(),
          set.batchSize(),
          set.securityBits() == 0 ? "none" : set.securityBits() + " bits",
          "2^" + (long) Math.ceil(set.log2Failure()),
          String.format(
              Locale.ROOT,
              "%.1f MB%s",
              set.serverKeyBytes() / 1e6,
              set.isSecure() ? "" : "  (insecure)"));
    }
  }
}
