package dev.bootlace.benchmarks.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs other programs, one at a time. */
final class Programs {
  private Programs() {}

  /** Returns the command for a JVM like this one, with the same class path. */
  static List<String> java(List<String> arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.addAll(arguments);
    return command;
  }

  /** Returns the standard output, or throws with all output if the program fails. */
  static String output(List<String> command, Map<String, String> environment) {
    try {
      Path errors = Files.createTempFile("bootlace", ".err");
      try {
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(errors.toFile());
        builder.environment().putAll(environment);
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        int status = process.onExit().join().exitValue();
        if (status != 0) {
          throw new IllegalStateException(
              "%s ended with status %s:%n%s%s"
                  .formatted(String.join(" ", command), status, output, Files.readString(errors)));
        }
        return output.strip();
      } finally {
        Files.delete(errors);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static boolean works(List<String> command, Map<String, String> environment) {
    try {
      output(command, environment);
      return true;
    } catch (IllegalStateException | UncheckedIOException e) {
      return false;
    }
  }
}
