package dev.bootlace.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.core.JsonFactory;
import dev.bootlace.Bootlace;
import dev.bootlace.cli.Main;
import java.io.File;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** How a command ended. */
record Outcome(int status, String out, String err) {
  static final String JAVA = System.getProperty("java.home") + "/bin/java";
  static final Path ROOT = Path.of(System.getProperty("bootlace.root")).normalize();

  static final String CLI = ROOT.resolve("cli/target/bootlace-cli.jar").toString();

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
    return of(folder, environment, Stream.concat(Stream.of(JAVA), Stream.of(args)).toList());
  }

  static Outcome of(Path folder, Map<String, String> environment, List<String> command)
      throws Exception {
    Path errors = Files.createTempFile("errors", ".txt");
    try {
      ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
      builder.environment().putAll(environment);
      Process process = builder.redirectError(errors.toFile()).start();
      String out = new String(process.getInputStream().readAllBytes(), UTF_8);
      return new Outcome(process.waitFor(), out, new String(Files.readAllBytes(errors), UTF_8));
    } finally {
      Files.delete(errors);
    }
  }

  /**
   * Runs a script in a private file system, mounted on the folder with some options. It gets java
   * as $0 and the command line's jar as $1.
   */
  static Outcome inMount(Path folder, String options, String script) throws Exception {
    String mount = "mount -t tmpfs -o " + options + " none \"$2\" && cd \"$2\" && echo mounted && ";
    Outcome outcome =
        of(
            folder,
            Map.of(),
            List.of(
                "env",
                "unshare",
                "-rm",
                "sh",
                "-c",
                mount + "{ " + script + "; }",
                JAVA,
                CLI,
                folder.toString()));
    assumeTrue(outcome.out().startsWith("mounted"), "this user cannot mount a file system");
    return outcome;
  }

  /** Returns the class path of the library's jar and its one dependency. */
  static String library() throws Exception {
    return ROOT.resolve("java-api/target/bootlace-" + Bootlace.version() + ".jar")
        + File.pathSeparator
        + Path.of(JsonFactory.class.getProtectionDomain().getCodeSource().getLocation().toURI());
  }

  /** Returns standard output, after checking for success. */
  String succeeded() {
    assertThat(status).as(err).isZero();
    return out;
  }
}
