package dev.bootlace.cli;

import dev.bootlace.NoiseMeasurement;
import dev.bootlace.Parameters;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "noise", description = "Measure the noise at the decision point, beside its model.")
final class NoiseCommand extends Subcommand {
  @Mixin private ParameterOptions set;

  @Option(
      names = "--samples",
      paramLabel = "N",
      required = true,
      description = "Independent samples.")
  private int samples;

  @Option(names = "--json", description = "Print JSON.")
  private boolean json;

  @Override
  void run(PrintWriter out) throws IOException {
    Parameters parameters = set.usable();
    NoiseMeasurement noise;
    try (Progress progress = new Progress()) {
      noise = NoiseMeasurement.of(parameters, samples, progress);
    }
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("name", parameters.name());
    fields.put("samples", noise.samples());
    fields.put("predicted_stddev", noise.predictedStddev());
    fields.put("measured_stddev", noise.measuredStddev());
    fields.put("margin", noise.margin());
    fields.put("predicted_log2_failure", parameters.log2Failure());
    fields.put("measured_log2_failure", noise.measuredLog2Failure());
    report(out, fields, json);
  }
}
