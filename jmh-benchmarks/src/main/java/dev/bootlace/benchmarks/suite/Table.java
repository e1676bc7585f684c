package dev.bootlace.benchmarks.suite;

import dev.bootlace.Parameters;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * A Markdown table. A list stands for its items, a set for its security and failure, and a double
 * has three digits.
 */
final class Table {
  /** The headings of the cells that a set fills. */
  static final List<String> SAFETY = List.of("Bits", "Failure");

  private static final List<String> PEER = List.of("Peer", "Its failure", "Its ms", "Ratio");

  private final int columns;
  private final List<String> lines = new ArrayList<>();

  Table(Object... headings) {
    columns = (int) cells(Arrays.asList(headings)).count();
    row(headings);
    lines.add("|---".repeat(columns) + "|");
  }

  /** Starts a table whose rows end as {@link #against} makes them. */
  static Table compared(Object... headings) {
    return new Table(Arrays.asList(headings), PEER);
  }

  static List<Object> against(Peers.Figure peer, double ours) {
    return List.of(peer.label(), failure(peer.log2Failure()), peer.millis(), peer.millis() / ours);
  }

  static String code(String name) {
    return "`" + name + "`";
  }

  static String number(double value) {
    return Double.isNaN(value)
        ? ""
        : BigDecimal.valueOf(value).round(new MathContext(3)).toPlainString();
  }

  /** Rounds towards the likelier failure. */
  static String failure(double log2) {
    if (Double.isNaN(log2)) {
      return "";
    }
    return log2 < -1000 ? "below 2^-1000" : "2^" + (long) Math.ceil(log2);
  }

  void row(Object... values) {
    List<String> cells = cells(Arrays.asList(values)).toList();
    if (cells.size() != columns) {
      throw new IllegalArgumentException(cells + " does not fill " + columns + " columns");
    }
    lines.add(("| " + String.join(" | ", cells) + " |").replaceAll(" +", " "));
  }

  private static Stream<String> cells(Object value) {
    if (value instanceof Collection<?> many) {
      return many.stream().flatMap(Table::cells);
    }
    if (value instanceof Parameters set) {
      return Stream.of(Integer.toString(set.securityBits()), failure(set.log2Failure()));
    }
    return Stream.of(value instanceof Double real ? number(real) : value.toString());
  }

  @Override
  public String toString() {
    return String.join("\n", lines) + "\n";
  }
}
