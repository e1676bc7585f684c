package dev.bootlace.internal.expression;

/** What a node computes. Unless stated, operands have the node's own type, and results wrap. */
public enum Op {
  INPUT(1),
  CONSTANT(2),
  /** The bits from an offset on, of any type. Zeros lie below bit 0, and the sign above the top. */
  FIELD(3),
  /** One-bit operands, the lowest first. */
  JOIN(4),
  ADD(5),
  SUB(6),
  MUL(7),
  DIV(8),
  REM(9),
  AND(10),
  OR(11),
  XOR(12),
  /** A bit, from two operands of one type. */
  GREATER(13),
  /** The same. */
  EQUAL(14),
  /** Of a bit, the value if it is set, and the value if not. */
  SELECT(15),
  LOOKUP(16),
  /** Over all rows. */
  SUM(17);

  /** In a stored circuit. */
  private final int code;

  Op(int code) {
    this.code = code;
  }

  public int code() {
    return code;
  }
}
