package dev.bootlace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bootlace.Bootlace;
import dev.bootlace.Encrypted;
import dev.bootlace.Evaluator;
import dev.bootlace.ServerKey;
import dev.bootlace.internal.CoreAccess;
import dev.bootlace.internal.jni.NativeEngine;
import dev.bootlace.internal.store.Header;
import dev.bootlace.internal.store.PendingFile;
import dev.bootlace.internal.store.StoredReader;
import dev.bootlace.internal.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What the commands that evaluate share: the key, threads, progress, statistics and output. */
final class EvaluationOptions {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = "--key",
      paramLabel = "server.key",
      required = true,
      description = "The server key.")
  private Path key;

  @Option(
      names = "--stats",
      paramLabel = "FILE",
      description = "Write the bootstraps, seconds of evaluation and kernel as JSON.")
  private @Nullable Path stats;

  private int threads = Bootlace.threads();

  @Option(names = "--threads", paramLabel = "N", description = "Default: every processor.")
  void threads(int count) {
    if (count < 1 || count > NativeEngine.MAX_THREADS) {
      throw new ParameterException(
          command.commandLine(),
          "--threads is " + count + " but must be from 1 to " + NativeEngine.MAX_THREADS);
    }
    threads = count;
  }

  ServerKey readKey() throws IOException {
    return StoredReader.read(
        key,
        in -> {
          in.requireKind(Header.Kind.SERVER_KEY);
          Subcommand.announceMemory(command, in.parameters());
          return CoreAccess.get().readServerKey(in, threads);
        });
  }

  /** Runs work that gives one ciphertext for each output, and writes all files or none. */
  void evaluate(
      ServerKey server,
      Path program,
      List<Path> outputs,
      Function<Evaluator, List<? extends Encrypted>> work)
      throws IOException {
    try (OutputFiles files = new OutputFiles(program);
        Progress progress = new Progress()) {
      List<PendingFile> resultFiles = new ArrayList<>();
      for (Path output : outputs) {
        resultFiles.add(files.claim(output));
      }
      if (stats != null && Files.isRegularFile(stats) && StoredReader.looksStored(stats)) {
        throw new IllegalArgumentException(
            stats + " holds a key or ciphertext, which statistics never overwrite");
      }
      PendingFile statsFile = stats == null ? null : files.claim(stats);

      Evaluator evaluator = Evaluator.builder(server).threads(threads).progress(progress).build();
      long start = System.nanoTime();
      List<? extends Encrypted> results = work.apply(evaluator);
      double seconds = (System.nanoTime() - start) / 1e9;

      for (int i = 0; i < results.size(); i++) {
        resultFiles.get(i).write(results.get(i)::writeTo);
      }
      if (statsFile != null) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("bootstraps", evaluator.bootstraps());
        fields.put("seconds", seconds);
        fields.put("kernel", Bootlace.kernel());
        statsFile.write(out -> out.write((Json.pretty(fields) + "\n").getBytes(UTF_8)));
      }
      files.commit();
    }
  }
}
