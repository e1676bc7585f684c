package dev.bootlace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bootlace.ParameterSearch;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "search",
    description = "Find the cheapest parameter set, as JSON that keygen accepts.")
final class SearchCommand extends Subcommand {
  @Option(
      names = "--engine",
      paramLabel = "rgsw|ntru",
      description = "The engine; rgsw by default.")
  private String engine = "rgsw";

  @Option(
      names = "--table-bits",
      paramLabel = "K",
      description = "The width of tables; 1 by default.")
  private int tableBits = 1;

  @Option(
      names = "--input-weight",
      paramLabel = "W",
      description = "The noisiest input, in bootstrapped values; 3 by default.")
  private int inputWeight = 3;

  @Option(
      names = "--security-bits",
      paramLabel = "BITS",
      description = "The least security; 128 by default.")
  private int securityBits = 128;

  @Option(
      names = "--log2-failure",
      paramLabel = "X",
      description = "A bootstrap fails with probability at most 2^X; -64 by default.")
  private double log2Failure = -64;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "Where to write; standard output by default.")
  private @Nullable Path file;

  @Override
  void run(PrintWriter out) throws IOException {
    ParameterSearch search =
        ParameterSearch.forEngine(engine)
            .tableBits(tableBits)
            .inputWeight(inputWeight)
            .securityBits(securityBits)
            .log2Failure(log2Failure);
    if (file == null) {
      out.println(search.find().toJson());
      return;
    }
    try (OutputFiles outputs = new OutputFiles()) {
      outputs
          .claim(file)
          .write(stream -> stream.write((search.find().toJson() + "\n").getBytes(UTF_8)));
      outputs.commit();
    }
  }
}
