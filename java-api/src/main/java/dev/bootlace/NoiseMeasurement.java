package dev.bootlace;

import dev.bootlace.internal.Checks;
import dev.bootlace.internal.circuit.NoiseProbe;
import dev.bootlace.internal.column.ColumnCipher;
import dev.bootlace.internal.column.Encoding;
import dev.bootlace.internal.params.NoiseBudget;
import java.util.Locale;

/**
 * Noise at the decision point, measured beside its model: the noisiest input that a set allows,
 * made from bootstrapped ciphertexts, after its key switch and modulus switch. Deviations and the
 * margin are fractions of the modulus.
 */
public final class NoiseMeasurement {
  private static final int MAX_SAMPLES = 100_000_000;

  private final NoiseBudget model;
  private final int samples;
  private final double measuredStddev;

  private NoiseMeasurement(NoiseBudget model, int samples, double measuredStddev) {
    this.model = model;
    this.samples = samples;
    this.measuredStddev = measuredStddev;
  }

  /** Measures independent samples under keys made for the purpose. */
  public static NoiseMeasurement of(Parameters parameters, int samples) {
    return of(parameters, samples, (done, total) -> {});
  }

  public static NoiseMeasurement of(Parameters parameters, int samples, ProgressListener listener) {
    Checks.requireRange("the sample count", samples, 1, MAX_SAMPLES);
    Encoding encoding = parameters.profile().digits();
    try (ClientKey client = ClientKey.generate(parameters);
        ServerKey server = client.newServerKey()) {
      double stddev =
          client
              .handle()
              .call(
                  secret -> {
                    NoiseProbe probe =
                        new NoiseProbe(new ColumnCipher(secret, parameters.profile(), encoding));
                    return server.handle().call(engine -> probe.measure(engine, samples, listener));
                  });
      return new NoiseMeasurement(parameters.profile().noise(), samples, stddev);
    }
  }

  public int samples() {
    return samples;
  }

  public double predictedStddev() {
    return Math.sqrt(model.decisionVariance());
  }

  /** Returns the root mean square of the errors, so that any bias counts. */
  public double measuredStddev() {
    return measuredStddev;
  }

  /** Returns the error at which the answer turns wrong. */
  public double margin() {
    return model.margin();
  }

  /** Returns log2 of the failure probability that the measured deviation implies. */
  public double measuredLog2Failure() {
    return NoiseBudget.log2TwoSidedTail(margin() / measuredStddev);
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "NoiseMeasurement[predicted %.4g, measured %.4g over %d samples, margin %.4g]",
        predictedStddev(),
        measuredStddev,
        samples,
        margin());
  }
}
