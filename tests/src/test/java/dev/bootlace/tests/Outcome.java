package dev.bootlace.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bootlace.cli.Main;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** How a command ended. */
record Outcome(int status, String out, String err) {
  static final String JAVA = System.getProperty("java.home") + "/bin/java";
  static final Path ROOT = Path.of(System.getProperty("bootlace.root")).normalize();

  /** Runs the command line in this JVM. */
  static Outcome ofCommand(String... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status = Main.run(new PrintWriter(out), new PrintWriter(err), args);
    return new Outcome(status, out.toString(), err.toString());
  }

  /** Runs a new JVM in a folder. */
  static Outcome ofJava(Path folder, Map<String, String> environment, String... args)
      throws Exception {
    List<String> command = new ArrayList<>(List.of(JAVA));
    command.addAll(List.of(args));
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().putAll(environment);
    Process process = builder.start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    return new Outcome(process.waitFor(), out, err);
  }

  /** Returns standard output, after checking for success. */
  String succeeded() {
    assertThat(status).as(err).isZero();
    return out;
  }
}
