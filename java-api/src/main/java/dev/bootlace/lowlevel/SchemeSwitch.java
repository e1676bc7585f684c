package dev.bootlace.lowlevel;

import static dev.bootlace.internal.jni.NativeEngine.UNTIL_INTERRUPTED;
import static dev.bootlace.internal.jni.NativeEngine.defaultThreads;

import dev.bootlace.BfvParameters;
import dev.bootlace.BootlaceException;
import dev.bootlace.ClientKey;
import dev.bootlace.EncryptedDigits;
import dev.bootlace.internal.Checks;
import dev.bootlace.internal.CoreAccess;
import dev.bootlace.internal.column.Column;
import dev.bootlace.internal.column.Sample;
import dev.bootlace.internal.jni.NativeHandle;
import dev.bootlace.internal.jni.NativeLeveled;
import dev.bootlace.internal.jni.NativeSettings;
import dev.bootlace.internal.params.BfvModel;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/**
 * Moves a client's digits into the slots of a BFV ciphertext, and back, without a secret. Liu and
 * Wang, "Amortized functional bootstrapping in less than 7ms", section 8.1. Safe to share between
 * threads.
 */
public final class SchemeSwitch implements AutoCloseable {
  private final BfvLevels levels;
  private final BfvParameters parameters;
  private final BfvModel model;
  private final CoreAccess.Digits digits;
  private final NativeHandle handle;

  SchemeSwitch(BfvLevels levels, NativeHandle key, ClientKey client) {
    if (levels.switching == null) {
      throw new IllegalStateException(
          "the BFV key has no room for scheme switching; use generateForSwitching");
    }
    this.levels = levels;
    parameters = levels.parameters;
    Checks.require(
        client.parameters().equals(parameters),
        "the client key's parameter set",
        client.parameters(),
        "the same as the BFV key's");
    CoreAccess core = CoreAccess.get();
    model = new BfvModel(core.shapeOf(parameters), levels.switching);
    digits = core.digitsOf(client);
    NativeSettings settings = model.settings();
    long address =
        key.call(
            own ->
                core.handleOf(client)
                    .call(
                        theirs ->
                            NativeLeveled.newSwitcher(
                                own,
                                theirs,
                                settings.names(),
                                settings.values(),
                                defaultThreads(),
                                UNTIL_INTERRUPTED)));
    handle = new NativeHandle(address, "scheme switch");
  }

  /**
   * Gives slot i the table's entry, from 0 to t - 1, for row i, and the other slots zero. It takes
   * up to N rows, and leaves all of the key's multiplications.
   */
  public BfvCiphertext toSlots(EncryptedDigits input, IntUnaryOperator table) {
    Column column = digits.open(input);
    Checks.requireRange("the row count", column.rows(), 0, parameters.ringDegree());
    column
        .segments()
        .forEach(
            segment ->
                requireQuiet(
                    segment.variance(),
                    "the input is too noisy to switch within the failure bound of its parameter set"));
    int[] entries = new int[1 << parameters.tableBits()];
    Arrays.setAll(entries, table);
    levels.requireResidues("the table's entry for", entries);
    Arrays.setAll(
        entries,
        digit -> (int) (((long) entries[digit] << Integer.SIZE) / parameters.plaintextModulus()));
    int[][] samples =
        Arrays.stream(column.samples(0, column.rows())).map(Sample::words).toArray(int[][]::new);
    return new BfvCiphertext(
        levels,
        levels.top,
        model.mapped(levels.model),
        () ->
            handle.call(
                switcher ->
                    NativeLeveled.toSlots(
                        switcher,
                        samples,
                        entries,
                        levels.scale(levels.top),
                        defaultThreads(),
                        UNTIL_INTERRUPTED)));
  }

  /**
   * Turns the first slots into digits, which are valid inputs to lookups. Each of those slots must
   * hold a value below 2^k: that cannot be checked under encryption, and a larger one gives an
   * unspecified digit.
   *
   * @throws BootlaceException if the ciphertext is too noisy
   */
  public EncryptedDigits toDigits(BfvCiphertext ciphertext, int rows) {
    levels.requireOwns(ciphertext);
    Checks.requireRange("the row count", rows, 0, parameters.ringDegree());
    if (ciphertext.level() > levels.bottom) {
      try (BfvCiphertext lowest = BfvEvaluator.lower(ciphertext, levels.bottom)) {
        return toDigits(lowest, rows);
      }
    }
    double variance =
        BfvLevels.outputVariance(parameters)
            + model.decodedVariance(levels.model, ciphertext.noise());
    requireQuiet(variance, "out of noise budget: the digits would be too noisy for a lookup");
    long factor = parameters.plaintextModulus() >> parameters.tableBits();
    int[][] runs =
        handle.call(
            switcher ->
                ciphertext
                    .handle()
                    .call(
                        x ->
                            NativeLeveled.toSamples(
                                switcher, x, factor, rows, defaultThreads(), UNTIL_INTERRUPTED)));
    return digits.wrap(Column.ofRuns(runs, parameters.lweDimension(), variance));
  }

  @Override
  public void close() {
    handle.close();
  }

  private void requireQuiet(double variance, String problem) {
    if (variance > BfvLevels.allowedOutputVariance(parameters)) {
      throw new BootlaceException(problem);
    }
  }
}
