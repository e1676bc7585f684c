package dev.bootlace;

import dev.bootlace.internal.Checks;
import dev.bootlace.internal.expression.Expression;
import dev.bootlace.internal.expression.Node;
import dev.bootlace.internal.expression.Op;
import java.math.BigInteger;
import java.util.List;

/**
 * An integer in each row of a circuit under construction. Immutable.
 *
 * <p>Arithmetic wraps at the type's width, in two's complement, with no promotion. Wires of two
 * types are first widened to one that holds both: u8 and i8 give i9. A constant is compared by its
 * value, and in any other operation first wraps to this wire's type.
 */
public final class IntWire {
  private final Expression.Builder nodes;
  private final int node;

  IntWire(Expression.Builder nodes, int node) {
    this.nodes = nodes;
    this.node = node;
  }

  public IntType type() {
    return nodes.typeOf(node);
  }

  public IntWire add(IntWire other) {
    return combine(Op.ADD, other);
  }

  public IntWire add(long value) {
    return add(constant(value));
  }

  public IntWire sub(IntWire other) {
    return combine(Op.SUB, other);
  }

  public IntWire sub(long value) {
    return sub(constant(value));
  }

  public IntWire mul(IntWire other) {
    return combine(Op.MUL, other);
  }

  public IntWire mul(long value) {
    return mul(constant(value));
  }

  /** Truncates toward zero. Dividing by zero gives all ones: -1, or the largest unsigned value. */
  public IntWire div(IntWire other) {
    return combine(Op.DIV, other);
  }

  public IntWire div(long value) {
    return div(constant(value));
  }

  /** Has the dividend's sign. The remainder by zero is the dividend. */
  public IntWire rem(IntWire other) {
    return combine(Op.REM, other);
  }

  public IntWire rem(long value) {
    return rem(constant(value));
  }

  public IntWire min(IntWire other) {
    return gt(other).select(other, this);
  }

  public IntWire min(long value) {
    return min(constant(value));
  }

  public IntWire max(IntWire other) {
    return gt(other).select(this, other);
  }

  public IntWire max(long value) {
    return max(constant(value));
  }

  public IntWire and(IntWire other) {
    return combine(Op.AND, other);
  }

  public IntWire and(long value) {
    return and(constant(value));
  }

  public IntWire or(IntWire other) {
    return combine(Op.OR, other);
  }

  public IntWire or(long value) {
    return or(constant(value));
  }

  public IntWire xor(IntWire other) {
    return combine(Op.XOR, other);
  }

  public IntWire xor(long value) {
    return xor(constant(value));
  }

  public BitWire eq(IntWire other) {
    return compare(Op.EQUAL, other);
  }

  public BitWire eq(long value) {
    return compare(value, 0);
  }

  public BitWire ne(IntWire other) {
    return eq(other).not();
  }

  public BitWire ne(long value) {
    return eq(value).not();
  }

  public BitWire lt(IntWire other) {
    return other.gt(this);
  }

  public BitWire lt(long value) {
    return compare(value, -1);
  }

  public BitWire le(IntWire other) {
    return gt(other).not();
  }

  public BitWire le(long value) {
    return gt(value).not();
  }

  public BitWire gt(IntWire other) {
    return compare(Op.GREATER, other);
  }

  public BitWire gt(long value) {
    return compare(value, 1);
  }

  public BitWire ge(IntWire other) {
    return lt(other).not();
  }

  public BitWire ge(long value) {
    return lt(value).not();
  }

  public IntWire neg() {
    return constant(0).sub(this);
  }

  /** The least signed value stays as it is, as in Java. */
  public IntWire abs() {
    return type().isSigned() ? bit(type().width() - 1).select(neg(), this) : this;
  }

  public IntWire not() {
    return xor(-1);
  }

  /** A distance of the width or more leaves zero. */
  public IntWire shiftLeft(int distance) {
    return field(type(), -clamped(distance));
  }

  /**
   * Fills with the sign if the type is signed. A distance of the width or more leaves only that.
   */
  public IntWire shiftRight(int distance) {
    return field(type(), clamped(distance));
  }

  /** Extends by this wire's own sign, or keeps the low bits. */
  public IntWire cast(IntType type) {
    return type.equals(type()) ? this : field(type, 0);
  }

  /** Returns one bit, counted from the lowest. */
  public BitWire bit(int index) {
    Checks.requireRange("the bit's index", index, 0, type().width() - 1L);
    return new BitWire(field(Expression.BIT, index));
  }

  /** The table's input type must hold all of this wire's. The result has its output type. */
  public IntWire lookup(LookupTable table) {
    IntType input = table.inputType();
    Checks.require(
        type().union(input).equals(input),
        "the wire's type",
        type(),
        "within the table's input type, " + input);
    BigInteger index = BigInteger.valueOf(nodes.table(table));
    return wire(new Node(Op.LOOKUP, table.outputType(), List.of(cast(input).node), index));
  }

  /**
   * Adds up all rows exactly, into one row that is 32 bits wider (u32 for u1). The result can feed
   * further operations, where it is broadcast. A wire that has one row because it comes from sums
   * alone is its own sum.
   */
  public IntWire sum() {
    IntType wider = Expression.typeOfSum(type());
    return nodes.isTotal(node) ? cast(wider) : wire(Node.of(Op.SUM, wider, node));
  }

  @Override
  public String toString() {
    return "IntWire[" + type() + "]";
  }

  int nodeIn(Expression.Builder builder) {
    if (builder != nodes) {
      throw new IllegalArgumentException("the wire belongs to another circuit's builder");
    }
    return node;
  }

  IntWire constant(long value) {
    return wire(Node.constant(type(), BigInteger.valueOf(value)));
  }

  /** For a wire of one bit. */
  IntWire select(IntWire ifTrue, IntWire ifFalse) {
    IntType type = ifTrue.type().union(ifFalse.type());
    return wire(
        Node.of(
            Op.SELECT,
            type,
            node,
            ifTrue.cast(type).nodeIn(nodes),
            ifFalse.cast(type).nodeIn(nodes)));
  }

  private IntWire combine(Op op, IntWire other) {
    IntType type = type().union(other.type());
    return wire(Node.of(op, type, cast(type).node, other.cast(type).nodeIn(nodes)));
  }

  private BitWire compare(Op op, IntWire other) {
    IntType type = type().union(other.type());
    return new BitWire(
        wire(Node.of(op, Expression.BIT, cast(type).node, other.cast(type).nodeIn(nodes))));
  }

  /** Tells whether this less the value has a sign. */
  private BitWire compare(long value, int sign) {
    if (type().holds(BigInteger.valueOf(value))) {
      return sign == 0 ? eq(constant(value)) : sign > 0 ? gt(constant(value)) : lt(constant(value));
    }
    // These fold to constants, and keep this wire's rows.
    return sign == -Long.signum(value) ? eq(this) : ne(this);
  }

  private int clamped(int distance) {
    Checks.requireRange("the distance of a shift", distance, 0, Integer.MAX_VALUE);
    return Math.min(distance, type().width());
  }

  private IntWire field(IntType type, int offset) {
    return wire(Node.field(type, node, offset));
  }

  private IntWire wire(Node added) {
    return new IntWire(nodes, nodes.add(added));
  }
}
