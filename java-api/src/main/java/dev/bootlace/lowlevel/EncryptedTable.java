package dev.bootlace.lowlevel;

import dev.bootlace.BootlaceException;
import dev.bootlace.ClientKey;
import dev.bootlace.EncryptedDigits;
import dev.bootlace.GswParameters;
import dev.bootlace.IntType;
import dev.bootlace.LookupTable;
import dev.bootlace.ServerKey;
import dev.bootlace.internal.Checks;
import dev.bootlace.internal.CoreAccess;
import dev.bootlace.internal.column.Column;
import dev.bootlace.internal.column.Sample;
import dev.bootlace.internal.jni.NativeEngine;
import dev.bootlace.internal.jni.NativeGsw;
import dev.bootlace.internal.jni.NativeHandle;
import dev.bootlace.internal.params.EngineProfile;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A lookup table that the server cannot read, on the GSW engine. Each digit is bootstrapped to a
 * GSW ciphertext, which then rotates the table. Guimaraes, Pereira and van Leeuwen, "Amortized
 * bootstrapping revisited", Remark 3. It has no stored form. Safe to share between threads.
 */
public final class EncryptedTable implements AutoCloseable {
  private final EngineProfile profile;
  private final CoreAccess.Digits digits;
  private final double variance;
  private final NativeHandle handle;

  private EncryptedTable(ClientKey client, double variance, long address) {
    profile = CoreAccess.get().profileOf(client.parameters());
    digits = CoreAccess.get().digitsOf(client);
    this.variance = variance;
    handle = new NativeHandle(address, "encrypted table");
  }

  /**
   * Encrypts a table from digits to digits.
   *
   * @throws IllegalArgumentException unless the set is a GSW one with primes to spare, since the
   *     last product takes one or two more than a bootstrap does
   */
  public static EncryptedTable of(ClientKey client, LookupTable table) {
    if (!(client.parameters() instanceof GswParameters set)) {
      throw new IllegalArgumentException("an encrypted table needs a set of the gsw engine");
    }
    IntType digit = IntType.unsigned(set.tableBits());
    Checks.require(
        table.inputType().equals(digit) && table.outputType().equals(digit),
        "the table",
        table,
        "from " + digit + " to " + digit);
    EngineProfile profile = CoreAccess.get().profileOf(set);
    double variance = CoreAccess.get().modelOf(set).hiddenLookupVariance();
    Checks.require(
        variance <= profile.noise().allowedVariance(profile.noise().margin()),
        "primes",
        set.primes(),
        "more, for the result of an encrypted table to be a valid input");
    int[] entries =
        IntStream.range(0, 1 << set.tableBits())
            .map(table::apply)
            .map(profile.digits()::encode)
            .toArray();
    return new EncryptedTable(
        client,
        variance,
        CoreAccess.get().handleOf(client).call(secret -> NativeGsw.hideTable(secret, entries)));
  }

  /** Maps each row through the table, on every processor. The results are valid inputs. */
  public EncryptedDigits lookup(ServerKey server, EncryptedDigits input) {
    Column column = digits.open(input);
    Checks.require(
        server.keyId().equals(input.keyId()) && server.parameters().equals(input.parameters()),
        "the server key",
        server,
        "of the table's client");
    int threads = NativeEngine.defaultThreads();
    int batch = profile.batching().batchSize(threads);
    Column.Builder results = new Column.Builder();
    for (int first = 0; first < column.rows(); first += batch) {
      Checks.throwIfInterrupted();
      int[][] samples =
          Arrays.stream(column.samples(first, Math.min(batch, column.rows() - first)))
              .map(this::checkedWords)
              .toArray(int[][]::new);
      int[][] runs =
          NativeHandle.callAll(
              List.of(CoreAccess.get().handleOf(server), handle),
              both ->
                  NativeGsw.lookUp(
                      both[0], both[1], samples, threads, NativeEngine.UNTIL_INTERRUPTED));
      results.add(Column.ofRuns(runs, profile.dimension(), variance));
    }
    return digits.wrap(results.build());
  }

  @Override
  public void close() {
    handle.close();
  }

  private int[] checkedWords(Sample sample) {
    if (sample.variance() > profile.noise().allowedVariance(profile.digits().margin())) {
      throw new BootlaceException(
          "an input is too noisy to bootstrap within its set's failure bound");
    }
    return sample.words();
  }
}
