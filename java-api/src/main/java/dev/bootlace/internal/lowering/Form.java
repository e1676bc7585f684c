package dev.bootlace.internal.lowering;

import java.util.Collections;
import java.util.Comparator;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A small integer that costs no bootstrap: a constant plus multiples of wires. Immutable.
 *
 * @param terms the factor of each wire, never 0
 * @param constant added to them
 */
record Form(SortedMap<Form.Wire, Integer> terms, int constant) {
  /**
   * A fresh or bootstrapped value.
   *
   * @param id its place in its network
   * @param max it lies from 0 to this
   * @param varying whether it differs between rows
   */
  record Wire(int id, int max, boolean varying) {}

  private static final Comparator<Wire> BY_ID = Comparator.comparingInt(Wire::id);

  static Form of(int constant) {
    return new Form(Collections.unmodifiableSortedMap(new TreeMap<>(BY_ID)), constant);
  }

  static Form of(Wire wire) {
    SortedMap<Wire, Integer> terms = new TreeMap<>(BY_ID);
    terms.put(wire, 1);
    return new Form(terms, 0);
  }

  /** Returns this plus a multiple of another. */
  Form plus(int factor, Form other) {
    SortedMap<Wire, Integer> sum = new TreeMap<>(terms);
    other.terms.forEach((wire, own) -> sum.merge(wire, factor * own, Integer::sum));
    sum.values().removeIf(value -> value == 0);
    return new Form(sum, constant + factor * other.constant);
  }

  Form plus(Form other) {
    return plus(1, other);
  }

  /** Returns factor * this + offset. */
  Form affine(int factor, int offset) {
    return of(offset).plus(factor, this);
  }

  boolean isConstant() {
    return terms.isEmpty();
  }

  boolean isVarying() {
    return terms.keySet().stream().anyMatch(Wire::varying);
  }

  int low() {
    return constant
        + terms.entrySet().stream()
            .mapToInt(term -> Math.min(0, term.getValue() * term.getKey().max()))
            .sum();
  }

  int high() {
    return low() + span() - 1;
  }

  /** Returns the count of integers from the lowest value to the highest. */
  int span() {
    return 1
        + terms.entrySet().stream()
            .mapToInt(term -> Math.abs(term.getValue()) * term.getKey().max())
            .sum();
  }

  /** Returns its noise variance, in that of one wire. */
  long weight() {
    return terms.values().stream().mapToLong(factor -> (long) factor * factor).sum();
  }
}
