package dev.bootlace.internal.lowering;

import dev.bootlace.internal.circuit.Compressor;
import dev.bootlace.internal.circuit.Program;
import dev.bootlace.internal.expression.Op;
import dev.bootlace.internal.params.EngineProfile;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.IntBinaryOperator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Words as digits of half a table's bits, so that one lookup can take two. Sums and differences
 * cost nothing until their digits are needed, or their columns outgrow a table.
 */
final class DigitArithmetic implements Arithmetic<DigitArithmetic.Word> {
  /** A value modulo 2^width: each column times its power of the radix. */
  static final class Word {
    private final int width;
    private List<Form> columns;

    /** Whether carries have been propagated, so that the columns are the digits. */
    private boolean carried;

    private Word(int width, List<Form> columns, boolean carried) {
      this.width = width;
      this.columns = columns;
      this.carried = carried;
    }
  }

  private static final Form ZERO = Form.of(0);

  private final LookupNetwork network;
  private final EngineProfile profile;
  private final int bits;
  private final int radix;

  DigitArithmetic(int inputs, EngineProfile profile) {
    network = new LookupNetwork(inputs, profile);
    this.profile = profile;
    bits = profile.radixBits();
    radix = 1 << bits;
  }

  @Override
  public int radixBits() {
    return bits;
  }

  @Override
  public Word stored(int[] wires, int width, boolean varying) {
    if (width == 1) {
      return word(1, i -> network.bitInput(wires[0], varying));
    }
    return word(
        width,
        i -> wires[i] == NO_WIRE ? ZERO : network.digitInput(wires[i], mask(width, i), varying));
  }

  @Override
  public Word constant(BigInteger value, int width) {
    return word(width, i -> Form.of(value.shiftRight(i * bits).intValue() & mask(width, i)));
  }

  @Override
  public Word field(Word x, int offset, int width, boolean signed) {
    if (offset == 0 && width == x.width) {
      return x;
    }
    return word(
        width,
        i -> {
          int shift = Math.floorMod(offset, bits);
          int index = Math.floorDiv(offset, bits) + i;
          int mask = mask(width, i);
          Form low = network.map(extended(x, index, signed), digit -> (digit >> shift) & mask);
          Form high =
              network.map(
                  extended(x, index + 1, signed), digit -> (digit << (bits - shift)) & mask);
          return digit(low.plus(high), mask);
        });
  }

  @Override
  public Word join(List<Word> parts) {
    return word(
        parts.size(),
        i ->
            IntStream.range(i * bits, Math.min(parts.size(), (i + 1) * bits))
                .mapToObj(bit -> digits(parts.get(bit)).get(0).affine(1 << (bit % bits), 0))
                .reduce(ZERO, Form::plus));
  }

  @Override
  public Word add(Word x, Word y) {
    return addSigned(x, 1, y);
  }

  @Override
  public Word subtract(Word x, Word y) {
    return addSigned(x, -1, y);
  }

  @Override
  public Word multiply(Word x, Word y) {
    List<Form> left = digits(x);
    List<Form> right = digits(y);
    // Half of the pairs count, each for two lookups and their share of the sums.
    Program.requireSize(3 * nonZero(left) * nonZero(right) / 2);
    List<List<Form>> columns = new ArrayList<>();
    IntStream.rangeClosed(0, left.size()).forEach(i -> columns.add(new ArrayList<>()));
    for (int i = 0; i < left.size(); i++) {
      for (int j = 0; i + j < left.size(); j++) {
        columns
            .get(i + j)
            .add(network.map(left.get(i), right.get(j), (a, b) -> (a * b) & (radix - 1)));
        columns
            .get(i + j + 1)
            .add(network.map(left.get(i), right.get(j), (a, b) -> (a * b) >> bits));
      }
    }
    return new Word(x.width, carry(columns, x.width), true);
  }

  @Override
  public Word bitwise(Op op, Word x, Word y) {
    IntBinaryOperator function = (a, b) -> op == Op.AND ? a & b : op == Op.OR ? a | b : a ^ b;
    return word(x.width, i -> network.map(digits(x).get(i), digits(y).get(i), function));
  }

  /** Lower digits decide only where the higher ones are equal. */
  @Override
  public Word greater(Word x, Word y) {
    Form greater = ZERO;
    for (int i = 0; i < count(x.width); i++) {
      greater = network.map(difference(x, y, i).plus(greater), value -> value > 0 ? 1 : 0);
    }
    return new Word(1, List.of(greater), true);
  }

  @Override
  public Word equal(Word x, Word y) {
    Form differs = ZERO;
    for (int i = 0; i < count(x.width); i++) {
      differs =
          network.map(
              differs.plus(differs.equals(ZERO) ? 1 : 2, difference(x, y, i)),
              value -> value == 0 ? 0 : 1);
    }
    return new Word(1, List.of(differs.affine(-1, 1)), true);
  }

  @Override
  public Word select(Word bit, Word ifSet, Word ifClear) {
    Form set = digits(bit).get(0);
    if (set.isConstant()) {
      return set.constant() == 1 ? ifSet : ifClear;
    }
    return word(
        ifSet.width,
        i -> {
          Form change = network.map(difference(ifSet, ifClear, i), set, (a, b) -> a * b);
          return digit(digits(ifClear).get(i).plus(change), mask(ifSet.width, i));
        });
  }

  /** One lookup takes the low two digits, or all if they fit. A tree chooses by the other bits. */
  @Override
  public Word lookup(Word x, long[] entries, int width) {
    int direct = entries.length <= network.size() ? x.width : 2 * bits;
    Form index =
        IntStream.range(0, count(direct))
            .mapToObj(i -> digits(x).get(i).affine(1 << (i * bits), 0))
            .reduce(ZERO, Form::plus);
    int last = (1 << direct) - 1;
    List<Word> nodes =
        IntStream.range(0, entries.length >> direct)
            .mapToObj(
                high ->
                    word(
                        width,
                        i ->
                            network.map(
                                index,
                                low ->
                                    (int) (entries[(high << direct) | (low & last)] >> (i * bits))
                                        & mask(width, i))))
            .toList();
    for (int at = direct; at < x.width; at++) {
      Word bit = field(x, at, 1, false);
      List<Word> below = nodes;
      nodes =
          IntStream.range(0, below.size() / 2)
              .mapToObj(i -> select(bit, below.get(2 * i + 1), below.get(2 * i)))
              .toList();
    }
    return nodes.get(0);
  }

  @Override
  public int[] varyingMaxima(Word x) {
    return digits(x).stream().mapToInt(digit -> digit.isVarying() ? digit.high() : 0).toArray();
  }

  @Override
  public List<?> digitKeys(Word x) {
    return digits(x);
  }

  @Override
  public Optional<BigInteger> valueIfConstant(Word x) {
    return digits(x).stream().allMatch(Form::isConstant)
        ? Optional.of(
            Arithmetic.valueOf(digits(x).stream().mapToInt(Form::constant).toArray(), bits))
        : Optional.empty();
  }

  @Override
  public Word fixedPart(Word x) {
    return word(x.width, i -> digits(x).get(i).isVarying() ? ZERO : digits(x).get(i));
  }

  /** One more digit than the radix adds up to at most two full digits. */
  @Override
  public Compressor compressor() {
    int terms = Math.min(radix + 1, network.maxWeight());
    LookupNetwork adder = new LookupNetwork(terms, profile);
    Form sum =
        IntStream.range(0, terms)
            .mapToObj(wire -> adder.digitInput(wire, radix - 1, true))
            .reduce(ZERO, Form::plus);
    return new Compressor(
        adder.finish(
            List.of(
                new LookupNetwork.Output(adder.map(sum, value -> value & (radix - 1)), false),
                new LookupNetwork.Output(adder.map(sum, value -> value >> bits), false))));
  }

  @Override
  public Program finish(List<Word> outputs) {
    return network.finish(
        outputs.stream()
            .flatMap(
                word ->
                    digits(word).stream()
                        .map(digit -> new LookupNetwork.Output(digit, word.width == 1)))
            .toList());
  }

  private static long nonZero(List<Form> digits) {
    return digits.stream().filter(digit -> !digit.equals(ZERO)).count();
  }

  private Word addSigned(Word x, int sign, Word y) {
    List<Form> columns = addColumns(x.columns, sign, y.columns);
    int room = network.size() - network.size() / radix - 1;
    if (columns.stream()
        .anyMatch(
            column ->
                column.span() > room
                    || Math.abs(column.low()) > room
                    || column.weight() >= network.maxWeight())) {
      columns = addColumns(digits(x), sign, digits(y));
    }
    return new Word(x.width, columns, false);
  }

  private static List<Form> addColumns(List<Form> x, int sign, List<Form> y) {

    return IntStream.range(0, x.size()).mapToObj(i -> x.get(i).plus(sign, y.get(i))).toList();
  }

  private List<Form> digits(Word x) {
    if (!x.carried) {
      List<List<Form>> columns = new ArrayList<>();
      x.columns.forEach(column -> columns.add(new ArrayList<>(List.of(column))));
      columns.add(new ArrayList<>());
      x.columns = carry(columns, x.width);
      x.carried = true;
    }
    return x.columns;
  }

  /** Adds up each column's terms, as many at a time as a table takes. There is one spare column. */
  private List<Form> carry(List<List<Form>> columns, int width) {
    List<Form> digits = new ArrayList<>();
    for (int i = 0; i < count(width); i++) {
      Deque<Form> terms = new ArrayDeque<>(columns.get(i));
      do {
        Form sum = terms.remove();
        for (int taken = 1; !terms.isEmpty(); taken++) {
          Form more = sum.plus(terms.element());
          if (more.span() > network.size() || (taken >= 2 && more.weight() > network.maxWeight())) {
            break;
          }
          sum = more;
          terms.remove();
        }
        terms.add(digit(sum, mask(width, i)));
        columns.get(i + 1).add(network.map(sum, value -> value >> bits));
      } while (terms.size() > 1);
      digits.add(terms.remove());
    }
    return digits;
  }

  /** Returns a form's low bits, which is the form itself if it has no others. */
  private Form digit(Form x, int mask) {
    return network.map(x, value -> value & mask);
  }

  private Form difference(Word x, Word y, int index) {
    return digits(x).get(index).plus(-1, digits(y).get(index));
  }

  /** Returns a whole digit of a word that has zeros below it, and zeros or its sign above. */
  private Form extended(Word x, int index, boolean signed) {
    int top = count(x.width) - 1;
    if (index < 0 || (index > top && !signed)) {
      return ZERO;
    }
    if (index < top || !signed) {
      return digits(x).get(index);
    }
    int spare = top * bits - x.width;
    return network.map(
        digits(x).get(top),
        digit -> ((digit << spare) >> spare >> (index > top ? bits : 0)) & (radix - 1));
  }

  private int count(int width) {
    return (width + bits - 1) / bits;
  }

  private int mask(int width, int index) {
    return (1 << Math.min(bits, width - index * bits)) - 1;
  }

  private Word word(int width, IntFunction<Form> digitAt) {
    Form[] digits = new Form[count(width)];
    Arrays.setAll(digits, digitAt);
    return new Word(width, List.of(digits), true);
  }
}
