package dev.bootlace.cli;

import dev.bootlace.Parameters;
import dev.bootlace.internal.text.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command that succeeds unless it throws. */
abstract class Subcommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  abstract void run(PrintWriter out) throws IOException;

  @Override
  public final Integer call() throws IOException {
    run(spec.commandLine().getOut());
    return 0;
  }

  final void announceMemory(Parameters set) {
    announceMemory(spec, set);
  }

  /** Warns of a key that takes gigabytes, and so a while. */
  static void announceMemory(CommandSpec command, Parameters set) {
    if (set.serverKeyMemory() >= 2L << 30) {
      command
          .commandLine()
          .getErr()
          .printf(
              "A server key of %s takes %s MiB of memory, and %s MiB on disk.%n",
              set, set.serverKeyMemory() >> 20, set.serverKeyBytes() >> 20)
          .flush();
    }
  }

  /** Prints one JSON object, or the same fields one on each line. */
  static void report(PrintWriter out, Map<String, Object> fields, boolean json) {
    if (json) {
      out.println(Json.pretty(fields));
    } else {
      fields.forEach((name, value) -> out.println(name + ": " + value));
    }
  }
}
