package dev.bootlace.internal.expression;

import dev.bootlace.IntType;
import java.math.BigInteger;
import java.util.List;

/**
 * One operation.
 *
 * @param op what it computes
 * @param type of its result
 * @param operands earlier nodes
 * @param argument an input's index, a constant's bits, a field's offset or a table's index; else 0
 */
public record Node(Op op, IntType type, List<Integer> operands, BigInteger argument) {
  public static Node of(Op op, IntType type, Integer... operands) {
    return new Node(op, type, List.of(operands), BigInteger.ZERO);
  }

  public static Node constant(IntType type, BigInteger value) {
    return new Node(
        Op.CONSTANT, type, List.of(), value.mod(BigInteger.ONE.shiftLeft(type.width())));
  }

  public static Node field(IntType type, int operand, int offset) {
    return new Node(Op.FIELD, type, List.of(operand), BigInteger.valueOf(offset));
  }
}
