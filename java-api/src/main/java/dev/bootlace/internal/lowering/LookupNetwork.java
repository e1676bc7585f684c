package dev.bootlace.internal.lowering;

import dev.bootlace.internal.circuit.Program;
import dev.bootlace.internal.circuit.Table;
import dev.bootlace.internal.column.Encoding;
import dev.bootlace.internal.lowering.Form.Wire;
import dev.bootlace.internal.params.EngineProfile;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Functions of small integers, as table lookups. It bootstraps only for a function that is not
 * affine, or where a sum would be too noisy. A function of a lookup's result becomes another table
 * on the same input, and equal lookups are shared.
 *
 * <p>A function must take any integer, since its table is filled beyond the values that can occur.
 * That way steps mostly get equal tables, which a batched engine needs.
 */
final class LookupNetwork {
  /** What a table is indexed by: a form less a base, in some encoding. */
  private record Index(Form form, int base, Encoding encoding) {}

  /** A wire is this table's entry. */
  private record Step(Index index, IntBuffer entries, Encoding output) {}

  /** A step's wire holds sign * (the function that its key lists) + offset. */
  private record Known(Wire wire, int sign, int offset) {}

  private final Encoding digits;
  private final Encoding bits;
  private final int inputs;
  private final int maxWeight;
  private final List<Step> steps = new ArrayList<>();
  private final Map<Step, Known> known = new HashMap<>();
  private final Map<IntBuffer, IntBuffer> arrays = new HashMap<>();

  LookupNetwork(int inputs, EngineProfile profile) {
    this.inputs = inputs;
    digits = profile.digits();
    bits = profile.bits();
    maxWeight = profile.noise().inputWeight();
  }

  /** Returns the entries of a table. The span of a form to look up may not be larger. */
  int size() {
    return 1 << digits.bits();
  }

  int maxWeight() {
    return maxWeight;
  }

  Form digitInput(int wire, int max, boolean varying) {
    return Form.of(new Wire(wire, max, varying));
  }

  /** A stored bit has an encoding of its own, so a lookup brings it to that of digits. */
  Form bitInput(int wire, boolean varying) {
    return step(new Index(Form.of(new Wire(wire, 1, varying)), 0, bits), value -> value, digits);
  }

  Form map(Form x, IntUnaryOperator function) {
    if (x.isConstant()) {
      return Form.of(function.applyAsInt(x.constant()));
    }
    boolean single = x.terms().size() == 1;
    Form variable = single ? Form.of(x.terms().firstKey()) : x;
    IntUnaryOperator ofVariable = single ? ofOnlyWire(x, function) : function;
    int low = variable.low();
    int first = ofVariable.applyAsInt(low);
    int slope = ofVariable.applyAsInt(low + 1) - first;
    boolean affine =
        IntStream.range(2, variable.span())
            .allMatch(i -> ofVariable.applyAsInt(low + i) == first + slope * i);
    return affine ? variable.affine(slope, first - slope * low) : bootstrap(x, function, digits);
  }

  /** The product of the two spans may be at most the size of a table. */
  Form map(Form x, Form y, IntBinaryOperator function) {
    if (x.equals(y)) {
      return map(x, value -> function.applyAsInt(value, value));
    }
    int highLow = x.low();
    int lowLow = y.low();
    int radix = y.span();
    // The one that is scaled up should be the one with the smaller factor.
    if (x.span() < radix) {
      return map(y, x, (b, a) -> function.applyAsInt(a, b));
    }
    Form packed = y.affine(1, -lowLow).plus(radix, x.affine(1, -highLow));
    return map(
        packed,
        value ->
            function.applyAsInt(
                highLow + Math.floorDiv(value, radix), lowLow + Math.floorMod(value, radix)));
  }

  /** A value to store, and whether as a bit. */
  record Output(Form form, boolean bit) {}

  /** Returns the steps that the outputs need. Each output is then no noisier than one wire. */
  Program finish(List<Output> outputs) {
    List<Form> settled = outputs.stream().map(this::settle).toList();
    BitSet live = new BitSet();
    settled.forEach(form -> form.terms().keySet().forEach(wire -> live.set(wire.id())));
    for (int id = live.length() - 1; id >= inputs; id = live.previousSetBit(id - 1)) {
      steps.get(id - inputs).index().form().terms().keySet().forEach(wire -> live.set(wire.id()));
    }
    int[] wireOf = IntStream.range(0, inputs + steps.size()).toArray();
    Map<Index, Program.Sum> sums = new HashMap<>();
    Map<List<Object>, Table> tables = new HashMap<>();
    Map<Encoding, Table> identities = new HashMap<>();
    List<Program.Step> kept = new ArrayList<>();
    for (int id = live.nextSetBit(inputs); id >= 0; id = live.nextSetBit(id + 1)) {
      Step step = steps.get(id - inputs);
      Encoding from = step.index().encoding();
      wireOf[id] = inputs + kept.size();
      kept.add(
          new Program.Step(
              sums.computeIfAbsent(
                  step.index(), index -> sum(index.form().affine(1, -index.base()), from, wireOf)),
              tables.computeIfAbsent(
                  List.of(from, step.entries(), step.output()),
                  key -> Table.of(from, step.output(), step.entries()::get)),
              identities.computeIfAbsent(from, Table::identity)));
    }
    return new Program(
        inputs,
        kept,
        IntStream.range(0, outputs.size())
            .mapToObj(i -> sum(settled.get(i), outputs.get(i).bit() ? bits : digits, wireOf))
            .toList());
  }

  private Form settle(Output output) {
    Form form = output.form();
    if (form.isConstant() || (!output.bit() && form.weight() == 1)) {
      return form;
    }
    return bootstrap(form, value -> value, output.bit() ? bits : digits);
  }

  private static Program.Sum sum(Form form, Encoding encoding, int[] wireOf) {
    return new Program.Sum(
        form.terms().keySet().stream().mapToInt(wire -> wireOf[wire.id()]).toArray(),
        form.terms().values().stream().mapToInt(Integer::intValue).toArray(),
        encoding.encode(form.constant()));
  }

  private static IntUnaryOperator ofOnlyWire(Form x, IntUnaryOperator function) {
    int factor = x.terms().values().iterator().next();
    return value -> function.applyAsInt(factor * value + x.constant());
  }

  /** Returns a constant, or one wire with the factor 1 or -1. */
  private Form bootstrap(Form x, IntUnaryOperator function, Encoding output) {
    if (x.terms().size() > 1) {
      Form quiet = quieten(x);
      if (quiet.terms().size() <= 1) {
        return quiet.isConstant() ? map(quiet, function) : bootstrap(quiet, function, output);
      }
      int base = quiet.low() >= 0 && quiet.high() < size() ? 0 : -size() / 2;
      boolean fits = quiet.low() >= base && quiet.high() < base + size();
      return step(new Index(quiet, fits ? base : quiet.low(), digits), function, output);
    }
    Wire wire = x.terms().firstKey();
    IntUnaryOperator ofWire = ofOnlyWire(x, function);
    if (wire.id() < inputs) {
      return step(new Index(Form.of(wire), 0, digits), ofWire, output);
    }
    Step source = steps.get(wire.id() - inputs);
    Index index = source.index();
    if (index.encoding().equals(bits) && output.equals(bits)) {
      int ofZero = ofWire.applyAsInt(source.entries().get(0));
      return index.form().affine(ofWire.applyAsInt(source.entries().get(1)) - ofZero, ofZero);
    }
    return step(
        index, value -> ofWire.applyAsInt(source.entries().get(value - index.base())), output);
  }

  /** Has tables do the scaling that adds most noise, and then the adding, until the rest fits. */
  private Form quieten(Form noisy) {
    Form x = noisy;
    while (x.weight() > maxWeight && x.terms().size() > 1) {
      List<Form> loudestFirst =
          x.terms().entrySet().stream()
              .map(term -> Form.of(term.getKey()).affine(term.getValue(), 0))
              .sorted(Comparator.comparingLong(Form::weight).reversed())
              .toList();
      Form part =
          loudestFirst.stream()
              .limit(loudestFirst.get(0).weight() > 1 ? 1 : maxWeight)
              .reduce(Form.of(0), Form::plus);
      x = x.plus(-1, part).plus(bootstrap(part, value -> value, digits));
    }
    return x;
  }

  private Form step(Index index, IntUnaryOperator function, Encoding output) {
    int size = 1 << index.encoding().bits();
    int[] values =
        IntStream.rangeClosed(index.form().low(), index.form().high()).map(function).toArray();
    int min = Arrays.stream(values).min().orElseThrow();
    int max = Arrays.stream(values).max().orElseThrow();
    if (values.length > size || max - min >= 1 << output.bits()) {
      throw new IllegalStateException("a lookup does not fit its table");
    }
    if (min == max) {
      return Form.of(min);
    }
    // Functions that differ only by a sign and a constant share a wire, as their samples would.
    int first = values[0];
    int sign =
        Integer.signum(
            Arrays.stream(values).filter(value -> value != first).findFirst().orElseThrow()
                - first);
    Step key =
        new Step(
            index, interned(Arrays.stream(values).map(value -> sign * (value - first))), output);
    Known found = known.get(key);
    if (found == null) {
      Program.requireSize(steps.size());
      int mask = (1 << output.bits()) - 1;
      found =
          new Known(
              new Wire(inputs + steps.size(), max - min, index.form().isVarying()),
              sign,
              first - min);
      steps.add(
          new Step(
              index,
              interned(
                  IntStream.range(0, size)
                      .map(i -> (function.applyAsInt(index.base() + i) - min) & mask)),
              output));
      known.put(key, found);
    }
    int factor = sign * found.sign();
    return Form.of(found.wire()).affine(factor, first - factor * found.offset());
  }

  private IntBuffer interned(IntStream values) {
    return arrays.computeIfAbsent(IntBuffer.wrap(values.toArray()), array -> array);
  }
}
