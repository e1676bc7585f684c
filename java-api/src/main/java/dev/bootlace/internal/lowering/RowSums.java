package dev.bootlace.internal.lowering;

import dev.bootlace.IntType;
import dev.bootlace.internal.circuit.Compressor;
import dev.bootlace.internal.circuit.Program;
import dev.bootlace.internal.circuit.RunPlan;
import dev.bootlace.internal.circuit.Total;
import dev.bootlace.internal.params.EngineProfile;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Lowers sums over rows. Their digits leave the program as outputs, and come back as inputs.
 *
 * <p>Adding up a whole word at once takes the fewest rounds. But a digit that is summed twice, as
 * an extended sign is, would repeat its work and its samples. Then each digit gets one total of its
 * own, which all its sums share.
 *
 * @param <W> the arithmetic's word
 */
final class RowSums<W> {
  @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
  private record Pending(int stage, int[] maxima, int[][] wires) {}

  private final Arithmetic<W> math;
  private final EngineProfile profile;
  private final int rows;
  private final boolean byDigit;
  private final Compressor compressor;
  private final List<Pending> pending = new ArrayList<>();
  private final List<W> summed = new ArrayList<>();
  private final Set<Object> seen = new HashSet<>();
  private final Map<Object, W> ofDigit = new HashMap<>();
  private boolean overlap;
  private int nextWire;

  RowSums(Arithmetic<W> math, EngineProfile profile, int rows, int firstWire, boolean byDigit) {
    this.math = math;
    this.profile = profile;
    this.rows = rows;
    this.byDigit = byDigit;
    compressor = math.compressor();
    nextWire = firstWire;
  }

  /** Returns a bound on the input wires that a sum of this type takes. */
  static long mostWires(IntType type, EngineProfile profile, boolean byDigit) {
    return 2L * profile.columnsOf(type) * (byDigit ? Integer.SIZE + 1 : 1);
  }

  int rows() {
    return rows;
  }

  /** Tells whether some digit has been summed twice. */
  boolean overlap() {
    return overlap;
  }

  /**
   * Adds up an unsigned word of a width that holds the result. Digits that are the same in all rows
   * are multiplied by the row count.
   *
   * @param needed only so many low bits of the result must be right
   */
  W of(W x, int width, int needed, int stage) {
    int bits = math.radixBits();
    W total = math.multiply(math.fixedPart(x), math.constant(BigInteger.valueOf(rows), width));
    // Whole digits, since a cut one would overflow, and never a lone bit, which is stored
    // otherwise.
    int places = (Math.max(2, needed) + bits - 1) / bits;
    int[] maxima = Arrays.copyOf(math.varyingMaxima(x), places);
    if (rows == 0 || Arrays.stream(maxima).allMatch(max -> max == 0)) {
      return total;
    }
    List<?> keys = math.digitKeys(x);
    for (int i = 0; i < places; i++) {
      if (maxima[i] > 0 && byDigit) {
        W digit = math.field(x, i * bits, bits, false);
        int own = widthOfTotal(new int[] {maxima[i]});
        W shared =
            ofDigit.computeIfAbsent(List.of(keys.get(i), stage), key -> addUp(digit, own, stage));
        total = math.add(total, math.field(shared, -i * bits, width, false));
      } else if (maxima[i] > 0) {
        overlap |= !seen.add(keys.get(i));
      }
    }
    return byDigit
        ? total
        : math.add(
            total,
            math.field(
                addUp(x, Math.min(widthOfTotal(maxima), places * bits), stage), 0, width, false));
  }

  RunPlan finish(List<W> outputs, BitSet varyingWires) {
    Program program = math.finish(Stream.concat(summed.stream(), outputs.stream()).toList());
    List<Total> totals = new ArrayList<>();
    int first = 0;
    for (Pending sum : pending) {
      List<Program.Sum> digits = program.outputs().subList(first, first + sum.maxima().length);
      totals.add(new Total(sum.stage(), digits, sum.maxima(), sum.wires(), compressor));
      first += digits.size();
    }
    List<Program.Sum> results = program.outputs().subList(first, program.outputs().size());
    return new RunPlan(
        new Program(program.inputs(), program.steps(), results),
        totals,
        rows,
        varyingWires,
        profile);
  }

  private int widthOfTotal(int[] maxima) {
    return Arithmetic.valueOf(maxima, math.radixBits())
        .multiply(BigInteger.valueOf(rows))
        .bitLength();
  }

  /** A total leaves up to two digits at each place, which make two words to add. */
  private W addUp(W x, int width, int stage) {
    W digits = math.field(x, 0, width, false);
    int[] maxima = math.varyingMaxima(digits);
    int[] left = Total.tally(maxima, rows, compressor, profile).left();
    int[][] wires = new int[2][maxima.length];
    for (int word = 0; word < 2; word++) {
      for (int i = 0; i < maxima.length; i++) {
        wires[word][i] = word < left[i] ? nextWire++ : Arithmetic.NO_WIRE;
      }
    }
    pending.add(new Pending(stage, maxima, wires));
    summed.add(digits);
    return math.add(math.stored(wires[0], width, false), math.stored(wires[1], width, false));
  }
}
