package dev.bootlace;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A random circuit with what each of its wires should hold, by BigInteger arithmetic. */
final class RandomProgram {
  /** A wire and its rows, of which a total has one. */
  record Value(IntWire wire, List<BigInteger> rows, boolean total) {
    IntType type() {
      return wire.type();
    }

    BigInteger at(int row) {
      return rows.get(row % rows.size());
    }
  }

  private static final int[] WIDTHS = {1, 2, 3, 4, 5, 7, 8, 9};

  final Circuit.Builder builder = Circuit.builder();
  final List<Value> values = new ArrayList<>();
  private final Random random;
  private final int rows;

  RandomProgram(Random random, int rows) {
    this.random = random;
    this.rows = rows;
  }

  static BigInteger wrap(IntType type, BigInteger value) {
    BigInteger modulus = BigInteger.ONE.shiftLeft(type.width());
    BigInteger low = value.mod(modulus);
    return type.isSigned() && low.testBit(type.width() - 1) ? low.subtract(modulus) : low;
  }

  IntType randomType() {
    int width = WIDTHS[random.nextInt(WIDTHS.length)];
    return random.nextBoolean() ? IntType.signed(width) : IntType.unsigned(width);
  }

  /** Half of them are extremes. */
  BigInteger randomValue(IntType type) {
    long half = 1L << Math.min(type.width() - 1, 40);
    long[] extremes = {0, 1, -1, half, half - 1};
    return wrap(
        type,
        BigInteger.valueOf(random.nextBoolean() ? extremes[random.nextInt(5)] : random.nextLong()));
  }

  /** Takes all rows, or one to broadcast. */
  void input(String name, IntType type, List<BigInteger> given) {
    add(builder.input(name, type), false, row -> given.get(row % given.size()));
  }

  void grow() {
    Value a = pick();
    Value b = random.nextInt(6) == 0 ? a : pick();
    switch (random.nextInt(8)) {
      case 0, 1, 2 -> arithmetic(a, b);
      case 3 -> comparison(a, b);
      case 4, 5 -> unary(a);
      case 6 -> logic(a, b, pick());
      default -> tableOrSum(a);
    }
  }

  /** Sums are narrowed again, or dividing them would take most of the time. */
  private Value pick() {
    Value value =
        values.get(random.nextBoolean() ? values.size() - 1 : random.nextInt(values.size()));
    return value.type().width() <= 12
        ? value
        : add(value.wire().cast(randomType()), value.total(), value::at);
  }

  private void arithmetic(Value a, Value other) {
    boolean constant = random.nextInt(3) == 0;
    long k = random.nextBoolean() ? random.nextInt(9) - 2 : random.nextInt(2000) - 1000;
    IntWire x = a.wire();
    IntWire y = other.wire();
    int op = random.nextInt(10);
    IntWire result =
        switch (op) {
          case 0 -> constant ? x.add(k) : x.add(y);
          case 1 -> constant ? x.sub(k) : x.sub(y);
          case 2 -> constant ? x.mul(k) : x.mul(y);
          case 3 -> constant ? x.div(k) : x.div(y);
          case 4 -> constant ? x.rem(k) : x.rem(y);
          case 5 -> constant ? x.min(k) : x.min(y);
          case 6 -> constant ? x.max(k) : x.max(y);
          case 7 -> constant ? x.and(k) : x.and(y);
          case 8 -> constant ? x.or(k) : x.or(y);
          default -> constant ? x.xor(k) : x.xor(y);
        };
    List<BinaryOperator<BigInteger>> meanings =
        List.of(
            BigInteger::add,
            BigInteger::subtract,
            BigInteger::multiply,
            (p, q) -> q.signum() == 0 ? BigInteger.ONE.negate() : p.divide(q),
            (p, q) -> q.signum() == 0 ? p : p.remainder(q),
            BigInteger::min,
            BigInteger::max,
            BigInteger::and,
            BigInteger::or,
            BigInteger::xor);
    add(
        result,
        a.total() && (constant || other.total()),
        row ->
            meanings
                .get(op)
                .apply(
                    a.at(row), constant ? wrap(a.type(), BigInteger.valueOf(k)) : other.at(row)));
  }

  private void comparison(Value a, Value other) {
    boolean constant = random.nextInt(3) == 0;
    long k = random.nextBoolean() ? randomValue(a.type()).longValue() : random.nextInt(1200) - 600;
    IntWire x = a.wire();
    IntWire y = other.wire();
    int op = random.nextInt(6);
    BitWire result =
        switch (op) {
          case 0 -> constant ? x.eq(k) : x.eq(y);
          case 1 -> constant ? x.ne(k) : x.ne(y);
          case 2 -> constant ? x.lt(k) : x.lt(y);
          case 3 -> constant ? x.le(k) : x.le(y);
          case 4 -> constant ? x.gt(k) : x.gt(y);
          default -> constant ? x.ge(k) : x.ge(y);
        };
    // The result where the left side is less, equal and greater.
    String truth = List.of("010", "101", "100", "110", "001", "011").get(op);
    add(
        result.toInt(),
        a.total() && (constant || other.total()),
        row ->
            BigInteger.valueOf(
                truth.charAt(
                        1 + a.at(row).compareTo(constant ? BigInteger.valueOf(k) : other.at(row)))
                    - '0'));
  }

  private void unary(Value a) {
    IntWire x = a.wire();
    int distance = random.nextInt(a.type().width() + 2);
    switch (random.nextInt(6)) {
      case 0 -> add(x.neg(), a.total(), row -> a.at(row).negate());
      case 1 -> add(x.abs(), a.total(), row -> a.at(row).abs());
      case 2 -> add(x.not(), a.total(), row -> a.at(row).not());
      case 3 -> add(x.shiftLeft(distance), a.total(), row -> a.at(row).shiftLeft(distance));
      case 4 -> add(x.shiftRight(distance), a.total(), row -> a.at(row).shiftRight(distance));
      default -> add(x.cast(randomType()), a.total(), a::at);
    }
  }

  private void logic(Value a, Value b, Value c) {
    int top = a.type().width() - 1;
    BitWire p = a.wire().bit(top);
    BitWire q = b.wire().bit(0);
    boolean both = a.total() && b.total();
    switch (random.nextInt(6)) {
      case 0 ->
          add(p.and(q.not()).toInt(), both, row -> a.at(row).shiftRight(top).andNot(b.at(row)));
      case 1 -> add(p.or(q).toInt(), both, row -> a.at(row).shiftRight(top).or(b.at(row)));
      case 2 ->
          add(
              p.xor(q).xor(true).toInt(),
              both,
              row -> a.at(row).shiftRight(top).xor(b.at(row)).not());
      case 3 ->
          add(
              p.select(b.wire(), 3),
              both,
              row -> a.at(row).testBit(top) ? b.at(row) : BigInteger.valueOf(3));
      default ->
          add(
              p.select(b.wire(), c.wire()),
              both && c.total(),
              row -> (a.at(row).testBit(top) ? b : c).at(row));
    }
  }

  private void tableOrSum(Value a) {
    if (random.nextBoolean() && a.type().width() <= 7) {
      IntType output = randomType();
      LookupTable table = LookupTable.of(a.type(), output, x -> randomValue(output).longValue());
      add(
          a.wire().lookup(table),
          a.total(),
          row -> BigInteger.valueOf(table.applyAsLong(a.at(row).longValue())));
    } else {
      BigInteger sum = a.rows().stream().reduce(BigInteger.ZERO, BigInteger::add);
      assertThat(add(a.wire().sum(), true, row -> sum).rows()).containsExactly(sum);
    }
  }

  private Value add(IntWire wire, boolean total, IntFunction<BigInteger> exact) {
    values.add(
        new Value(
            wire,
            IntStream.range(0, total ? 1 : rows)
                .mapToObj(row -> wrap(wire.type(), exact.apply(row)))
                .toList(),
            total));
    return values.get(values.size() - 1);
  }
}
