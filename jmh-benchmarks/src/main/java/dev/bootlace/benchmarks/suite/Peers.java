package dev.bootlace.benchmarks.suite;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs TFHE-rs and OpenFHE, through the programs in jmh-benchmarks/peers. */
final class Peers {
  /**
   * A peer's figures, which are NaN where it was not run or does not state them.
   *
   * @param label the library and its case
   * @param millis for each value
   * @param log2Failure by the peer's own account
   */
  record Figure(String label, double millis, double log2Failure) {
    static final Figure NONE = new Figure("", Double.NaN, Double.NaN);
  }

  private static final String FOLDER = "jmh-benchmarks/peers/";

  private final boolean tfhe;
  private final boolean openFhe;
  private final boolean quick;

  Peers(boolean tfhe, boolean openFhe, boolean quick) {
    this.tfhe = tfhe;
    this.openFhe = openFhe;
    this.quick = quick;
  }

  Figure tfhe(String name) {
    String program = FOLDER + "tfhe-rs/target/release/tfhe-peer";
    String few = name.matches("gate.*|lut4") ? "20" : "1";
    return tfhe ? run("TFHE-rs", List.of(program, name), few) : Figure.NONE;
  }

  Figure openFheGate(String method) {
    return openFhe("openfhe_gate.py", method, "10");
  }

  Figure openFheLookup(int bits) {
    return openFhe("openfhe_lookup.py", Integer.toString(bits), "1");
  }

  private Figure openFhe(String script, String name, String few) {
    String python = System.getenv().getOrDefault("OPENFHE_PYTHON", "python3");
    return openFhe
        ? run("OpenFHE", List.of(python, FOLDER + "openfhe/" + script, name), few)
        : Figure.NONE;
  }

  private Figure run(String library, List<String> program, String quickIterations) {
    List<String> command = new ArrayList<>(program);
    if (quick) {
      command.add(quickIterations);
    }
    try {
      String output = Programs.output(command, Map.of());
      System.err.println(output);
      JsonNode line = new ObjectMapper().readTree(output);
      JsonNode failure = line.required("log2_p_fail");
      return new Figure(
          "%s `%s`".formatted(library, line.required("case").asText()),
          line.required("median_ms").asDouble(),
          failure.isNumber() ? failure.asDouble() : Double.NaN);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
