package dev.bootlace;

import dev.bootlace.internal.circuit.Footprint;
import dev.bootlace.internal.circuit.Program;
import dev.bootlace.internal.circuit.RunPlan;
import dev.bootlace.internal.lowering.Lowering;
import dev.bootlace.internal.params.NoiseBudget;
import dev.bootlace.internal.store.Layout;
import java.util.Iterator;
import java.util.Locale;
import java.util.Map;

/** What a run of a circuit will cost, if every input has all its rows and none repeats another. */
public final class Plan {
  private final long bootstraps;
  private final double log2Failure;
  private final long outputBytes;
  private final long heapBytes;
  private final long nativeBytes;

  Plan(Circuit circuit, int rows, Parameters parameters, int threads) {
    RunPlan run =
        Lowering.plan(circuit.expression(), parameters.profile(), rows, index -> rows != 1);
    bootstraps = run.bootstraps();
    log2Failure = Math.min(0, parameters.log2Failure() + NoiseBudget.log2((double) bootstraps));
    Footprint footprint = new Footprint(run, threads);
    Iterator<Program.Sum> columns = run.outputs().iterator();
    long stored = 0;
    for (Map.Entry<String, IntType> output : circuit.outputs().entrySet()) {
      long payload = Layout.BYTES;
      for (int left = parameters.profile().columnsOf(output.getValue()); left > 0; left--) {
        payload += footprint.storedBytes(columns.next(), circuit.rowsOf(output.getKey(), rows));
      }
      stored += parameters.storedBytes(payload);
    }
    outputBytes = stored;
    heapBytes = footprint.heapBytes();
    nativeBytes = footprint.nativeBytes();
  }

  public long bootstraps() {
    return bootstraps;
  }

  /** Returns log2 of a bound on the chance that any bootstrap of the whole run is wrong. */
  public double log2Failure() {
    return log2Failure;
  }

  /**
   * Returns the stored size of all outputs. One that copies an input is taken to copy a fresh one.
   */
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
