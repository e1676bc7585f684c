package dev.bootlace.cli;

import dev.bootlace.Circuit;
import dev.bootlace.Encrypted;
import dev.bootlace.Evaluator;
import dev.bootlace.IntType;
import dev.bootlace.Results;
import dev.bootlace.ServerKey;
import dev.bootlace.internal.store.StoredReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "circuit", description = "Run a circuit on each row.")
final class CircuitCommand extends Subcommand {
  @Mixin private EvaluationOptions evaluation;

  @Option(
      names = "--circuit",
      paramLabel = "BRISTOL",
      required = true,
      description = "A Bristol circuit, or one that Circuit.writeTo stored.")
  private Path file;

  @Option(
      names = "--in",
      paramLabel = "A.ct",
      required = true,
      description = "One for each input, in order: a uW column for W wires.")
  private List<Path> inputs;

  @Option(
      names = "--out",
      paramLabel = "R.ct",
      required = true,
      description = "One for each output, in order.")
  private List<Path> outputs;

  @Override
  void run(PrintWriter out) throws IOException {
    boolean stored = Files.isRegularFile(file) && StoredReader.looksStored(file);
    Circuit circuit = stored ? Circuit.readFrom(file) : Circuit.readBristol(file);
    requireCount(circuit.inputs(), inputs, "input", "--in");
    requireCount(circuit.outputs(), outputs, "output", "--out");
    Map<String, Encrypted> columns = new HashMap<>();
    for (String name : circuit.inputs().keySet()) {
      columns.put(name, Encrypted.readFrom(inputs.get(columns.size())));
    }
    try (ServerKey server = evaluation.readKey()) {
      evaluation.evaluate(
          server,
          file,
          outputs,
          fhe -> {
            Results results = runNamingFiles(fhe, circuit, columns);
            return results.names().stream().map(results::ints).toList();
          });
    }
  }

  /** The library's errors call inputs in0, in1 and so on, where the user knows them as files. */
  private Results runNamingFiles(Evaluator fhe, Circuit circuit, Map<String, Encrypted> columns) {
    try {
      return fhe.run(circuit, columns);
    } catch (IllegalArgumentException e) {
      String message =
          Pattern.compile("input (in[0-9]+)")
              .matcher(String.valueOf(e.getMessage()))
              .replaceAll(
                  name -> Matcher.quoteReplacement("input " + fileOf(circuit, name.group(1))));
      throw new IllegalArgumentException(message, e);
    }
  }

  private String fileOf(Circuit circuit, String input) {
    int index = List.copyOf(circuit.inputs().keySet()).indexOf(input);
    return index < 0 ? input : inputs.get(index).toString();
  }

  private void requireCount(
      Map<String, IntType> ports, List<Path> given, String role, String flag) {
    if (ports.size() != given.size()) {
      throw new IllegalArgumentException(
          "%s has %s %s%s, so it needs as many %s files, not %s"
              .formatted(
                  file, ports.size(), role, ports.size() == 1 ? "" : "s", flag, given.size()));
    }
  }
}
