package dev.bootlace.cli;

import dev.bootlace.Bootlace;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "info", description = "Show the version, the kernel in use and the threads.")
final class InfoCommand extends Subcommand {
  @Option(names = "--json", description = "Print JSON.")
  private boolean json;

  @Override
  void run(PrintWriter out) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("version", Bootlace.version());
    fields.put("kernel", Bootlace.kernel());
    fields.put("threads", Bootlace.threads());
    report(out, fields, json);
  }
}
