package dev.bootlace;

import static dev.bootlace.internal.text.TextFile.quote;

import dev.bootlace.internal.Checks;
import dev.bootlace.internal.circuit.Bootstrapper;
import dev.bootlace.internal.circuit.Execution;
import dev.bootlace.internal.circuit.Footprint;
import dev.bootlace.internal.circuit.Program;
import dev.bootlace.internal.circuit.RunPlan;
import dev.bootlace.internal.circuit.Table;
import dev.bootlace.internal.column.Column;
import dev.bootlace.internal.column.Encoding;
import dev.bootlace.internal.expression.Expression;
import dev.bootlace.internal.jni.NativeEngine;
import dev.bootlace.internal.lowering.Lowering;
import dev.bootlace.internal.params.EngineProfile;
import dev.bootlace.internal.store.Layout;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Computes on ciphertexts with a server key. Safe to share between threads.
 *
 * <p>All inputs of a call have the same number of rows, except that one of a single row is
 * broadcast. Rows and independent gates are spread over threads; results do not depend on how many.
 * The operations on integers mean what those of {@link IntWire} do; several of them run faster as
 * one {@link Circuit}. Interrupting the calling thread ends a call with a {@link
 * java.util.concurrent.CancellationException}, and leaves the interrupt set and the key usable.
 */
public final class Evaluator {
  private static final int MAX_TABLES = 256;
  private static final String RESULT = "result";
  private static final List<String> GATE_INPUTS = List.of("input 0", "input 1", "input 2");

  private final ServerKey key;
  private final int threads;
  private final ProgressListener listener;
  private final GatePlans gatePlans;
  private final LongAdder bootstraps = new LongAdder();
  private final LongAdder nativeNanos = new LongAdder();

  private Evaluator(Builder builder) {
    key = builder.key;
    threads = builder.threads;
    listener = builder.listener;
    gatePlans = new GatePlans(key.parameters().profile(), threads);
  }

  /** Returns an evaluator that uses every processor. */
  public static Evaluator of(ServerKey key) {
    return builder(key).build();
  }

  public static Builder builder(ServerKey key) {
    return new Builder(key);
  }

  /** Applies a gate to each row. */
  public EncryptedBits gate(Gate gate, EncryptedBits... inputs) {
    if (inputs.length != gate.arity()) {
      throw new IllegalArgumentException(
          gate + " takes " + gate.arity() + " inputs, but was given " + inputs.length);
    }
    Map<String, Encrypted> named = new LinkedHashMap<>();
    for (int i = 0; i < inputs.length; i++) {
      key.identity().requireOwns(GATE_INPUTS.get(i), inputs[i]);
      named.put(GATE_INPUTS.get(i), inputs[i]);
    }
    int rows = commonRows(named);
    List<Encrypted> ordered = List.of(inputs);
    GatePlans.Entry entry = gatePlans.of(gate, ordered, rows);
    Column output = execute(entry.plan(), entry.heapBytes(), ordered).get(0);
    return new EncryptedBits(key.identity(), broadcast(output, rows));
  }

  /** Maps each row through a table as wide as the set's digits, in one bootstrap. */
  public EncryptedDigits lookup(LookupTable table, EncryptedDigits input) {
    return lookup(List.of(table), input).get(0);
  }

  /**
   * Maps each row through each of up to 256 tables. On a BFV set they share about half of the work.
   */
  public List<EncryptedDigits> lookup(List<LookupTable> tables, EncryptedDigits input) {
    key.identity().requireOwns("the input", input);
    Checks.requireRange("the count of tables", tables.size(), 0, MAX_TABLES);
    Encoding encoding = profile().digits();
    for (LookupTable table : tables) {
      Checks.require(
          table.bits() == encoding.bits(),
          "the table's width",
          table.bits() + " bits",
          encoding.bits() + ", that of the digits of " + key.parameters());
      Checks.require(
          table.inputType().equals(table.outputType()) && !table.inputType().isSigned(),
          "the table",
          table,
          "from digits to digits");
    }
    Program program =
        Program.lookup(
            encoding,
            tables.stream().map(table -> Table.of(encoding, encoding, table::apply)).toList());
    BitSet varying = new BitSet();
    varying.set(0, input.rows() != 1);
    RunPlan plan = new RunPlan(program, List.of(), input.rows(), varying, profile());
    return execute(plan, List.of(input)).stream()
        .map(column -> new EncryptedDigits(key.identity(), broadcast(column, input.rows())))
        .toList();
  }

  /** Runs a circuit on each row. The map has exactly the circuit's inputs, each of its own type. */
  public Results run(Circuit circuit, Map<String, ? extends Encrypted> inputs) {
    for (String name : inputs.keySet()) {
      if (!circuit.inputs().containsKey(name)) {
        throw new IllegalArgumentException(
            "the circuit has no input " + quote(name) + ", only " + circuit.inputs().keySet());
      }
    }
    Map<String, Encrypted> named = new LinkedHashMap<>();
    circuit
        .inputs()
        .forEach((name, type) -> named.put("input " + name, typedInput(inputs, name, type)));
    Expression expression = circuit.expression();
    List<Encrypted> ordered = List.copyOf(named.values());
    int rows = commonRows(named);
    RunPlan plan =
        Lowering.plan(expression, profile(), rows, index -> ordered.get(index).rows() != 1);
    Iterator<Column> columns = execute(plan, ordered).iterator();
    Map<String, EncryptedInts> outputs = new LinkedHashMap<>();
    circuit
        .outputs()
        .forEach(
            (name, type) -> {
              int own = circuit.rowsOf(name, rows);
              List<Column> digits =
                  Stream.generate(columns::next)
                      .limit(profile().columnsOf(type))
                      .map(column -> broadcast(column, own))
                      .toList();
              outputs.put(name, new EncryptedInts(key.identity(), type, digits));
            });
    return new Results(outputs);
  }

  /** Tells what running a circuit will cost, if every input is encrypted and has so many rows. */
  public Plan plan(Circuit circuit, int rows) {
    Checks.requireRange("the row count", rows, 0, Integer.MAX_VALUE);
    return new Plan(circuit, rows, key.parameters(), threads);
  }

  /**
   * Returns the server's own values as an input. They are <em>not</em> encrypted, and neither is a
   * result that depends on such inputs alone, which costs no bootstrap.
   */
  public EncryptedInts clearInts(IntType type, long... values) {
    return clear().ints(type, values);
  }

  public EncryptedInts clearInts(IntType type, BigInteger... values) {
    return clear().ints(type, values);
  }

  /** See {@link #clearInts}. */
  public EncryptedBits clearBits(boolean... values) {
    return clear().bits(values);
  }

  public EncryptedInts add(EncryptedInts left, EncryptedInts right) {
    return apply(in -> in[0].add(in[1]), left, right).ints(RESULT);
  }

  public EncryptedInts add(EncryptedInts left, long right) {
    return apply(in -> in[0].add(right), left).ints(RESULT);
  }

  public EncryptedInts sub(EncryptedInts left, EncryptedInts right) {
    return apply(in -> in[0].sub(in[1]), left, right).ints(RESULT);
  }

  public EncryptedInts sub(EncryptedInts left, long right) {
    return apply(in -> in[0].sub(right), left).ints(RESULT);
  }

  public EncryptedInts mul(EncryptedInts left, EncryptedInts right) {
    return apply(in -> in[0].mul(in[1]), left, right).ints(RESULT);
  }

  public EncryptedInts mul(EncryptedInts left, long right) {
    return apply(in -> in[0].mul(right), left).ints(RESULT);
  }

  public EncryptedInts div(EncryptedInts left, EncryptedInts right) {
    return apply(in -> in[0].div(in[1]), left, right).ints(RESULT);
  }

  public EncryptedInts div(EncryptedInts left, long right) {
    return apply(in -> in[0].div(right), left).ints(RESULT);
  }

  public EncryptedInts rem(EncryptedInts left, EncryptedInts right) {
    return apply(in -> in[0].rem(in[1]), left, right).ints(RESULT);
  }

  public EncryptedInts rem(EncryptedInts left, long right) {
    return apply(in -> in[0].rem(right), left).ints(RESULT);
  }

  public EncryptedInts min(EncryptedInts left, EncryptedInts right) {
    return apply(in -> in[0].min(in[1]), left, right).ints(RESULT);
  }

  public EncryptedInts min(EncryptedInts left, long right) {
    return apply(in -> in[0].min(right), left).ints(RESULT);
  }

  public EncryptedInts max(EncryptedInts left, EncryptedInts right) {
    return apply(in -> in[0].max(in[1]), left, right).ints(RESULT);
  }

  public EncryptedInts max(EncryptedInts left, long right) {
    return apply(in -> in[0].max(right), left).ints(RESULT);
  }

  public EncryptedBits eq(EncryptedInts left, EncryptedInts right) {
    return apply(in -> in[0].eq(in[1]).toInt(), left, right).bits(RESULT);
  }

  public EncryptedBits eq(EncryptedInts left, long right) {
    return apply(in -> in[0].eq(right).toInt(), left).bits(RESULT);
  }

  public EncryptedBits ne(EncryptedInts left, EncryptedInts right) {
    return apply(in -> in[0].ne(in[1]).toInt(), left, right).bits(RESULT);
  }

  public EncryptedBits ne(EncryptedInts left, long right) {
    return apply(in -> in[0].ne(right).toInt(), left).bits(RESULT);
  }

  public EncryptedBits lt(EncryptedInts left, EncryptedInts right) {
    return apply(in -> in[0].lt(in[1]).toInt(), left, right).bits(RESULT);
  }

  public EncryptedBits lt(EncryptedInts left, long right) {
    return apply(in -> in[0].lt(right).toInt(), left).bits(RESULT);
  }

  public EncryptedBits le(EncryptedInts left, EncryptedInts right) {
    return apply(in -> in[0].le(in[1]).toInt(), left, right).bits(RESULT);
  }

  public EncryptedBits le(EncryptedInts left, long right) {
    return apply(in -> in[0].le(right).toInt(), left).bits(RESULT);
  }

  public EncryptedBits gt(EncryptedInts left, EncryptedInts right) {
    return apply(in -> in[0].gt(in[1]).toInt(), left, right).bits(RESULT);
  }

  public EncryptedBits gt(EncryptedInts left, long right) {
    return apply(in -> in[0].gt(right).toInt(), left).bits(RESULT);
  }

  public EncryptedBits ge(EncryptedInts left, EncryptedInts right) {
    return apply(in -> in[0].ge(in[1]).toInt(), left, right).bits(RESULT);
  }

  public EncryptedBits ge(EncryptedInts left, long right) {
    return apply(in -> in[0].ge(right).toInt(), left).bits(RESULT);
  }

  public EncryptedInts select(
      EncryptedBits condition, EncryptedInts ifTrue, EncryptedInts ifFalse) {
    return apply(in -> in[0].bit(0).select(in[1], in[2]), condition, ifTrue, ifFalse).ints(RESULT);
  }

  public EncryptedInts lookup(LookupTable table, EncryptedInts input) {
    return apply(in -> in[0].lookup(table), input).ints(RESULT);
  }

  public EncryptedInts sum(EncryptedInts input) {
    return apply(in -> in[0].sum(), input).ints(RESULT);
  }

  public EncryptedInts count(EncryptedBits input) {
    return apply(in -> in[0].sum(), input).ints(RESULT);
  }

  /** Returns how many values this evaluator has bootstrapped so far, in all calls. */
  public long bootstraps() {
    return bootstraps.sum();
  }

  long nativeNanos() {
    return nativeNanos.sum();
  }

  <T> T withBootstrapper(long expectedBootstraps, Function<Bootstrapper, T> work) {
    return key.handle()
        .call(
            engine -> {
              Bootstrapper bootstrapper =
                  new Bootstrapper(engine, profile(), threads, listener, expectedBootstraps);
              try {
                return work.apply(bootstrapper);
              } finally {
                bootstraps.add(bootstrapper.done());
                nativeNanos.add(bootstrapper.nativeNanos());
              }
            });
  }

  private EngineProfile profile() {
    return key.parameters().profile();
  }

  private Encrypted typedInput(Map<String, ? extends Encrypted> inputs, String name, IntType type) {
    Encrypted input = inputs.get(name);
    if (input == null) {
      throw new IllegalArgumentException("input " + name + " (" + type + ") is missing");
    }
    key.identity().requireOwns("input " + name, input);
    Layout layout = input.layout();
    boolean matches =
        input instanceof EncryptedInts ints
            ? ints.type().equals(type)
            : input instanceof EncryptedBits && type.equals(IntType.unsigned(1));
    Checks.require(matches, "the type of input " + name, layout.typeName(), type.toString());
    return input;
  }

  private Encryptor clear() {
    return new Encryptor(
        key.identity(),
        (encoding, rows, digitOfRow) ->
            Column.clear(
                rows, row -> encoding.encode(digitOfRow.applyAsInt(row)), profile().dimension()));
  }

  /** Runs a circuit of one operation, in which equal ciphertexts are one input. */
  private Results apply(Function<IntWire[], IntWire> operation, Encrypted... operands) {
    Circuit.Builder builder = Circuit.builder();
    Map<String, Encrypted> inputs = new LinkedHashMap<>();
    IntWire[] wires = new IntWire[operands.length];
    for (int i = 0; i < wires.length; i++) {
      int first = Arrays.asList(operands).indexOf(Objects.requireNonNull(operands[i], "input"));
      if (first == i) {
        inputs.put(String.valueOf(i), operands[i]);
        wires[i] =
            builder.input(
                String.valueOf(i),
                operands[i] instanceof EncryptedInts ints ? ints.type() : Expression.BIT);
      } else {
        wires[i] = wires[first];
      }
    }
    return run(builder.output(RESULT, operation.apply(wires)).build(), inputs);
  }

  private static Column broadcast(Column column, int rows) {
    return column.rows() == rows ? column : column.repeat(rows);
  }

  private List<Column> execute(RunPlan plan, List<Encrypted> inputs) {
    return execute(plan, new Footprint(plan, threads).heapBytes(), inputs);
  }

  private List<Column> execute(RunPlan plan, long heapBytes, List<Encrypted> inputs) {
    List<Column> columns = new ArrayList<>();
    for (Encrypted input : inputs) {
      columns.addAll(input.columns());
    }
    if (heapBytes > Runtime.getRuntime().maxMemory()
        && !columns.stream().allMatch(Column::isClear)) {
      throw new BootlaceException(
          "this run needs about %s MiB of heap, but the limit is %s MiB; use fewer rows or raise -Xmx"
              .formatted(heapBytes >> 20, Runtime.getRuntime().maxMemory() >> 20));
    }
    return withBootstrapper(
        plan.bootstraps(), bootstrapper -> new Execution(plan, columns, bootstrapper).run());
  }

  private static int commonRows(Map<String, Encrypted> inputs) {
    int rows = 1;
    String setBy = "";
    for (Map.Entry<String, Encrypted> input : inputs.entrySet()) {
      int own = input.getValue().rows();
      if (rows == 1) {
        rows = own;
        setBy = input.getKey();
      } else if (own != 1 && own != rows) {
        throw new IllegalArgumentException(
            "row counts differ: %s has %s rows and %s has %s; only a single row is broadcast"
                .formatted(setBy, rows, input.getKey(), own));
      }
    }
    return rows;
  }

  /** Collects an evaluator's options. */
  public static final class Builder {
    private final ServerKey key;
    private int threads = NativeEngine.defaultThreads();
    private ProgressListener listener = (done, total) -> {};

    private Builder(ServerKey key) {
      this.key = Objects.requireNonNull(key, "key");
    }

    /** Sets the threads of each call, from 1 to 1024. The calling thread is one of them. */
    public Builder threads(int count) {
      Checks.requireRange("the thread count", count, 1, NativeEngine.MAX_THREADS);
      threads = count;
      return this;
    }

    public Builder progress(ProgressListener value) {
      listener = Objects.requireNonNull(value, "listener");
      return this;
    }

    public Evaluator build() {
      return new Evaluator(this);
    }
  }
}
