package dev.bootlace.internal.lowering;

import dev.bootlace.IntType;
import dev.bootlace.internal.circuit.Program;
import dev.bootlace.internal.expression.Op;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Restoring division, toward zero. Dividing by zero gives all ones, and leaves the dividend.
 *
 * @param <W> the arithmetic's word
 */
final class Division<W> {
  record Result<W>(W quotient, W remainder) {}

  private final Arithmetic<W> math;

  Division(Arithmetic<W> math) {
    this.math = math;
  }

  Result<W> of(W x, W y, IntType type) {
    int width = type.width();
    if (!type.isSigned()) {
      return unsigned(x, y, width);
    }
    W negativeX = math.field(x, width - 1, 1, false);
    W negativeY = math.field(y, width - 1, 1, false);
    Result<W> sizes =
        unsigned(negatedIf(negativeX, x, width), negatedIf(negativeY, y, width), width);
    W nonZero = not(math.equal(y, math.constant(BigInteger.ZERO, width)));
    W negative = math.bitwise(Op.AND, math.bitwise(Op.XOR, negativeX, negativeY), nonZero);
    return new Result<>(
        negatedIf(negative, sizes.quotient(), width),
        negatedIf(negativeX, sizes.remainder(), width));
  }

  /**
   * After i bits of the dividend the remainder has at most i, and no more than a constant divisor.
   */
  private Result<W> unsigned(W x, W y, int width) {
    BigInteger divisor = math.valueIfConstant(y).orElse(BigInteger.ZERO);
    if (divisor.bitCount() == 1) {
      W lowBits = math.bitwise(Op.AND, x, math.constant(divisor.subtract(BigInteger.ONE), width));
      return new Result<>(math.field(x, divisor.getLowestSetBit(), width, false), lowBits);
    }
    int widest = divisor.signum() == 0 ? width : Math.min(width, divisor.bitLength() + 1);
    Program.requireSize((long) width * widest / math.radixBits());
    List<W> quotient = new ArrayList<>();
    W remainder = math.constant(BigInteger.ZERO, 1);
    // Sums are mostly leading zeros, where only a divisor of zero fits.
    int zeros = 0;
    while (zeros < width && isZero(math.field(x, width - 1 - zeros, 1, false))) {
      zeros++;
    }
    quotient.addAll(
        Collections.nCopies(zeros, math.equal(y, math.constant(BigInteger.ZERO, width))));
    for (int taken = zeros + 1; taken <= width; taken++) {
      int own = Math.min(taken - zeros, widest);
      W before = math.field(remainder, 0, own, false);
      W next = math.field(math.field(x, width - taken, 1, false), 0, own, false);
      W doubled = math.add(math.add(before, before), next);
      W fits =
          not(math.greater(math.field(y, 0, widest, false), math.field(doubled, 0, widest, false)));
      remainder = math.select(fits, math.subtract(doubled, math.field(y, 0, own, false)), doubled);
      quotient.add(fits);
    }
    Collections.reverse(quotient);
    return new Result<>(math.join(quotient), math.field(remainder, 0, width, false));
  }

  private boolean isZero(W x) {
    return math.valueIfConstant(x).filter(value -> value.signum() == 0).isPresent();
  }

  private W negatedIf(W bit, W x, int width) {
    return math.select(bit, math.subtract(math.constant(BigInteger.ZERO, width), x), x);
  }

  private W not(W bit) {
    return math.bitwise(Op.XOR, bit, math.constant(BigInteger.ONE, 1));
  }
}
