package dev.bootlace;

import static dev.bootlace.internal.text.TextFile.quote;

import dev.bootlace.internal.Checks;
import dev.bootlace.internal.circuit.Bootstrapper;
import dev.bootlace.internal.circuit.Execution;
import dev.bootlace.internal.circuit.GateGraph;
import dev.bootlace.internal.circuit.GateLowering;
import dev.bootlace.internal.circuit.Program;
import dev.bootlace.internal.circuit.RunPlan;
import dev.bootlace.internal.circuit.Table;
import dev.bootlace.internal.column.Column;
import dev.bootlace.internal.column.Encoding;
import dev.bootlace.internal.jni.NativeEngine;
import dev.bootlace.internal.params.EngineProfile;
import dev.bootlace.internal.store.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.LongAdder;

/**
 * Computes on ciphertexts with a server key. Safe to share between threads.
 *
 * <p>All inputs of a call have the same number of rows, except that one of a single row is
 * broadcast. Rows and independent gates are spread over threads; results do not depend on how many.
 * Interrupting the calling thread ends a call with a {@link
 * java.util.concurrent.CancellationException}, and leaves the interrupt set and the key usable.
 */
public final class Evaluator {
  private static final int MAX_TABLES = 256;

  private final ServerKey key;
  private final int threads;
  private final ProgressListener listener;
  private final LongAdder bootstraps = new LongAdder();

  private Evaluator(Builder builder) {
    key = builder.key;
    threads = builder.threads;
    listener = builder.listener;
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
    int[] literals = new int[inputs.length];
    for (int i = 0; i < inputs.length; i++) {
      named.put("input " + i, inputs[i]);
      literals[i] = GateGraph.input(Arrays.asList(inputs).indexOf(inputs[i]));
    }
    GateGraph graph = new GateGraph(inputs.length);
    int[] output = {gate.addTo(graph, literals)};
    Program program = GateLowering.lower(graph, output, profile());
    return new EncryptedBits(key.identity(), execute(program, named).get(0));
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
    }
    Program program =
        Program.lookup(
            encoding, tables.stream().map(table -> Table.of(encoding, table::apply)).toList());
    return execute(program, Map.of("the input", input)).stream()
        .map(column -> new EncryptedDigits(key.identity(), column))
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
    List<Column> columns = execute(circuit.lower(key.parameters()), named);
    Map<String, EncryptedInts> outputs = new LinkedHashMap<>();
    int first = 0;
    for (Map.Entry<String, IntType> output : circuit.outputs().entrySet()) {
      IntType type = output.getValue();
      List<Column> bits = columns.subList(first, first + type.width());
      outputs.put(output.getKey(), new EncryptedInts(key.identity(), type, bits));
      first += type.width();
    }
    return new Results(outputs);
  }

  /** Tells what running a circuit over so many rows will cost. */
  public Plan plan(Circuit circuit, int rows) {
    Checks.requireRange("the row count", rows, 0, Integer.MAX_VALUE);
    Program program = circuit.lower(key.parameters());
    BitSet varying = new BitSet();
    varying.set(0, program.inputs(), rows != 1);
    RunPlan run = new RunPlan(program, rows, varying, profile());
    return new Plan(circuit, rows, run, key.parameters(), threads);
  }

  /** Returns how many values this evaluator has bootstrapped so far, in all calls. */
  public long bootstraps() {
    return bootstraps.sum();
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

  /** Takes the inputs in the order of the program's wires, under the names that errors use. */
  private List<Column> execute(Program program, Map<String, Encrypted> inputs) {
    inputs.forEach(key.identity()::requireOwns);
    int rows = commonRows(inputs);
    List<Column> columns = new ArrayList<>();
    inputs.values().forEach(input -> columns.addAll(input.columns()));
    BitSet varying = new BitSet();
    for (int wire = 0; wire < columns.size(); wire++) {
      varying.set(wire, columns.get(wire).rows() != 1);
    }
    RunPlan plan = new RunPlan(program, rows, varying, profile());
    if (plan.heapBytes(threads) > Runtime.getRuntime().maxMemory()) {
      throw new BootlaceException(
          "this run needs about %s MiB of heap, but the limit is %s MiB; use fewer rows or raise -Xmx"
              .formatted(plan.heapBytes(threads) >> 20, Runtime.getRuntime().maxMemory() >> 20));
    }
    return key.handle()
        .call(
            engine -> {
              Bootstrapper bootstrapper =
                  new Bootstrapper(engine, profile(), threads, listener, plan.bootstraps());
              try {
                return new Execution(plan, columns, bootstrapper, profile().dimension()).run();
              } finally {
                bootstraps.add(bootstrapper.done());
              }
            });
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
