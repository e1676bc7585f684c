package dev.bootlace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bootlace.Bootlace;
import dev.bootlace.internal.text.TextFile;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The command line. It exits with 0, with 1 for bad input, or with 2 for bad usage. */
@Command(
    name = "bootlace",
    description = "Computes on encrypted data.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    versionProvider = Main.Version.class,
    subcommands = {
      DemoCommand.class,
      InfoCommand.class,
      ParamsCommand.class,
      SearchCommand.class,
      KeygenCommand.class,
      EncryptCommand.class,
      CircuitCommand.class,
      LookupCommand.class,
      DecryptCommand.class,
      InspectCommand.class,
      NoiseCommand.class,
      CommandLine.HelpCommand.class
    })
public final class Main {
  private static final int BAD_INPUT = 1;

  private Main() {}

  public static void main(String[] args) {
    // Unlike System.out, this stream lets its writer see a full disk or a closed pipe.
    PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out), false, UTF_8);
    System.exit(run(out, new PrintWriter(System.err, true, UTF_8), args));
  }

  /** Runs one command and returns its exit status. */
  public static int run(PrintWriter out, PrintWriter err, String... args) {
    CommandLine line =
        new CommandLine(new Main())
            .setOut(out)
            .setErr(err)
            .setExpandAtFiles(false)
            .setExecutionExceptionHandler((e, command, parsed) -> fail(err, describe(e)));
    try {
      int status = line.execute(args);
      return out.checkError() && status == 0
          ? fail(err, "cannot write to standard output")
          : status;
    } catch (OutOfMemoryError e) {
      return fail(err, describe(e));
    } finally {
      err.flush();
    }
  }

  private static int fail(PrintWriter err, String message) {
    err.println("bootlace: " + TextFile.printable(message));
    return BAD_INPUT;
  }

  /** Some file exceptions have only the path as their message. */
  private static String describe(Throwable e) {
    if (e instanceof NoSuchFileException) {
      return e.getMessage() + ": no such file or folder";
    }
    if (e instanceof AccessDeniedException) {
      return e.getMessage() + ": permission denied";
    }
    if (e instanceof FileAlreadyExistsException exists) {
      return exists.getFile() + " already exists, and is never overwritten";
    }
    if (e instanceof OutOfMemoryError) {
      return "out of memory ("
          + e.getMessage()
          + "); use fewer rows, or BOOTLACE_JAVA_OPTS=-Xmx...";
    }
    return e.getMessage() == null ? e.toString() : e.getMessage();
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"bootlace " + Bootlace.version()};
    }
  }
}
