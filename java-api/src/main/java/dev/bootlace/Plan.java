package dev.bootlace;

import dev.bootlace.internal.circuit.RunPlan;
import dev.bootlace.internal.params.EngineProfile;
import dev.bootlace.internal.params.NoiseBudget;
import dev.bootlace.internal.store.ColumnCodec;
import dev.bootlace.internal.store.Layout;
import java.util.Locale;

/** What a run of a circuit will cost, if every input has all its rows and none repeats another. */
public final class Plan {
  private final long bootstraps;
  private final double log2Failure;
  private final long outputBytes;
  private final long heapBytes;
  private final long nativeBytes;

  Plan(Circuit circuit, int rows, RunPlan run, Parameters parameters, int threads) {
    EngineProfile profile = parameters.profile();
    bootstraps = run.bootstraps();
    log2Failure = Math.min(0, parameters.log2Failure() + NoiseBudget.log2((double) bootstraps));
    long columnBytes = ColumnCodec.computedBytes(rows, profile);
    outputBytes =
        circuit.outputs().values().stream()
            .mapToLong(type -> parameters.storedBytes(Layout.BYTES + type.width() * columnBytes))
            .sum();
    heapBytes = run.heapBytes(threads);
    nativeBytes =
        profile.serverKeyMemory()
            + (bootstraps == 0 ? 0 : profile.batching().workingMemory())
            + 2 * run.batchSamples(threads) * profile.sampleBytes();
  }

  public long bootstraps() {
    return bootstraps;
  }

  /** Returns log2 of a bound on the chance that any bootstrap of the whole run is wrong. */
  public double log2Failure() {
    return log2Failure;
  }

  /** Returns the stored size of all outputs. One that needs no bootstrap may be smaller. */
  public long outputBytes() {
    return outputBytes;
  }

  /** Returns an estimate of the peak heap in use, with the outputs and without the inputs. */
  public long heapBytes() {
    return heapBytes;
  }

  /** Returns an estimate of the peak native memory, with the server key. */
  public long nativeBytes() {
    return nativeBytes;
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "Plan[%d bootstraps, failure 2^%.1f, %d output bytes, %d heap bytes, %d native bytes]",
        bootstraps,
        log2Failure,
        outputBytes,
        heapBytes,
        nativeBytes);
  }
}
