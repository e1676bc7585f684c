package dev.bootlace.cli;

import dev.bootlace.Parameters;
import dev.bootlace.internal.expression.Expression;
import dev.bootlace.internal.store.ExpressionCodec;
import dev.bootlace.internal.store.Header;
import dev.bootlace.internal.store.Layout;
import dev.bootlace.internal.store.StoredReader;
import dev.bootlace.internal.text.TextFile;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "inspect",
    description = "Describe a key, ciphertext or circuit, and verify its checksums.")
final class InspectCommand extends Subcommand {
  @CommandLine.Parameters(
      paramLabel = "FILE",
      description = "A key, a ciphertext or a stored circuit.")
  private Path file;

  @Option(names = "--json", description = "Print JSON.")
  private boolean json;

  @Override
  void run(PrintWriter out) throws IOException {
    report(out, StoredReader.read(file, InspectCommand::describe), json);
  }

  private static Map<String, Object> describe(StoredReader in) throws IOException {
    Header header = in.header();

    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("kind", header.kind());
    fields.put("version", Header.VERSION);
    if (header.kind() == Header.Kind.CIRCUIT) {
      Expression circuit = ExpressionCodec.read(in);
      fields.put("inputs", typesOf(circuit.inputs(), circuit));
      fields.put("outputs", typesOf(circuit.outputs(), circuit));
      return fields;
    }
    Parameters parameters = in.parameters();
    fields.put("parameters", parameters.name());
    fields.put("security_bits", parameters.securityBits());
    fields.put("key_id", header.keyId());
    if (header.kind() == Header.Kind.CIPHERTEXT) {
      Layout layout = Layout.read(in, parameters.tableBits());
      fields.put("type", layout.typeName());
      fields.put("rows", layout.rows());
    }
    in.skipRest();
    return fields;
  }

  private static List<String> typesOf(Map<String, Integer> nodes, Expression circuit) {
    return nodes.entrySet().stream()
        .map(
            port ->
                TextFile.printable(port.getKey())
                    + ": "
                    + circuit.nodes().get(port.getValue()).type())
        .toList();
  }
}
