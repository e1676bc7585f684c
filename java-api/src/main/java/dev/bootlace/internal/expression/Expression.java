package dev.bootlace.internal.expression;

import static dev.bootlace.internal.text.TextFile.quote;

import dev.bootlace.IntType;
import dev.bootlace.LookupTable;
import dev.bootlace.internal.Checks;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A whole circuit, with sound types.
 *
 * @param nodes each after its operands
 * @param tables that the lookups name
 * @param inputs the node of each, in order
 * @param outputs the same
 * @param totals the nodes of one row: those that depend on a sum, and on inputs only through sums
 */
public record Expression(
    List<Node> nodes,
    List<LookupTable> tables,
    Map<String, Integer> inputs,
    Map<String, Integer> outputs,
    BitSet totals) {
  public static final int MAX_NODES = 1 << 23;
  public static final int MAX_TABLES = 1 << 12;
  public static final int MAX_NAME_CHARACTERS = 200;
  public static final IntType BIT = IntType.unsigned(1);

  /** A sum of up to 2^31 - 1 rows is this much wider than its operand. */
  private static final int SUM_BITS = 32;

  private static final int MAX_TABLE_ENTRIES = 1 << 24;

  public static IntType typeOfSum(IntType operand) {
    if (operand.equals(BIT)) {
      return IntType.unsigned(SUM_BITS);
    }
    Checks.requireRange(
        "the width of a value to sum", operand.width(), 1, IntType.MAX_WIDTH - SUM_BITS);
    int width = operand.width() + SUM_BITS;
    return operand.isSigned() ? IntType.signed(width) : IntType.unsigned(width);
  }

  /** Checks each node as it comes, and shares equal ones. */
  public static final class Builder {
    private final List<Node> nodes = new ArrayList<>();
    private final Map<Node, Integer> known = new HashMap<>();
    private final List<LookupTable> tables = new ArrayList<>();
    private final Map<String, Integer> inputs = new LinkedHashMap<>();
    private final Map<String, Integer> outputs = new LinkedHashMap<>();
    private final BitSet afterSum = new BitSet();
    private final BitSet byRow = new BitSet();
    private long tableEntries;

    public int input(String name, IntType type) {
      requireNew("input", name, inputs);
      int node = append(new Node(Op.INPUT, type, List.of(), BigInteger.valueOf(inputs.size())));
      inputs.put(name, node);
      byRow.set(node);
      return node;
    }

    public void output(String name, int node) {
      requireNew("output", name, outputs);
      Checks.requireRange("an output's node", node, 0, nodes.size() - 1L);
      outputs.put(name, node);
    }

    /** Returns the table's index. */
    public int table(LookupTable table) {
      if (!tables.contains(table)) {
        long entries = tableEntries + (1L << table.bits());
        Checks.requireRange("the count of entries in all tables", entries, 0, MAX_TABLE_ENTRIES);
        Checks.requireRange("the count of tables", tables.size() + 1L, 0, MAX_TABLES);
        tableEntries = entries;
        tables.add(table);
      }
      return tables.indexOf(table);
    }

    public int add(Node node) {
      Integer found = known.get(node);
      if (found != null) {
        return found;
      }
      Checks.require(
          node.operands().stream().allMatch(operand -> operand >= 0 && operand < nodes.size())
              && isSound(node),
          "an operation",
          node.op() + " of type " + node.type(),
          "sound in its operands and their types");
      int index = append(node);
      boolean sum = node.op() == Op.SUM;
      afterSum.set(index, sum || node.operands().stream().anyMatch(afterSum::get));
      byRow.set(index, !sum && node.operands().stream().anyMatch(byRow::get));
      known.put(node, index);
      return index;
    }

    public IntType typeOf(int node) {
      return nodes.get(node).type();
    }

    public boolean isTotal(int node) {
      return afterSum.get(node) && !byRow.get(node);
    }

    public Expression build() {
      BitSet totals = (BitSet) afterSum.clone();
      totals.andNot(byRow);
      return new Expression(
          List.copyOf(nodes),
          List.copyOf(tables),
          Collections.unmodifiableMap(new LinkedHashMap<>(inputs)),
          Collections.unmodifiableMap(new LinkedHashMap<>(outputs)),
          totals);
    }

    private int append(Node node) {
      Checks.requireRange("the count of operations", nodes.size() + 1L, 0, MAX_NODES);
      nodes.add(node);
      return nodes.size() - 1;
    }

    private boolean isSound(Node node) {
      IntType type = node.type();
      List<IntType> in = node.operands().stream().map(this::typeOf).toList();
      BigInteger argument = node.argument();
      boolean plain = argument.signum() == 0;
      return switch (node.op()) {
        case INPUT -> false;
        case CONSTANT -> in.isEmpty() && IntType.unsigned(type.width()).holds(argument);
        case FIELD ->
            in.size() == 1 && argument.abs().compareTo(BigInteger.valueOf(IntType.MAX_WIDTH)) <= 0;
        case JOIN -> plain && in.equals(Collections.nCopies(type.width(), BIT));
        case ADD, SUB, MUL, DIV, REM, AND, OR, XOR -> plain && in.equals(List.of(type, type));
        case GREATER, EQUAL ->
            plain && type.equals(BIT) && in.size() == 2 && in.get(0).equals(in.get(1));
        case SELECT -> plain && in.equals(List.of(BIT, type, type));
        case LOOKUP ->
            argument.signum() >= 0
                && argument.compareTo(BigInteger.valueOf(tables.size())) < 0
                && in.equals(List.of(tables.get(argument.intValue()).inputType()))
                && type.equals(tables.get(argument.intValue()).outputType());
        case SUM ->
            plain
                && in.size() == 1
                && type.equals(typeOfSum(in.get(0)))
                && !isTotal(node.operands().get(0));
      };
    }

    private static void requireNew(String role, String name, Map<String, Integer> taken) {
      boolean text =
          name.codePoints().noneMatch(point -> Character.getType(point) == Character.SURROGATE);
      Checks.require(
          !name.isEmpty()
              && name.length() <= MAX_NAME_CHARACTERS
              && text
              && !taken.containsKey(name),
          "the name of an " + role,
          quote(name),
          "from 1 to " + MAX_NAME_CHARACTERS + " characters, and unlike the other " + role + "s'");
    }
  }
}
