package dev.bootlace.internal.lowering;

import static dev.bootlace.internal.circuit.GateGraph.FALSE;
import static dev.bootlace.internal.circuit.GateGraph.TRUE;
import static dev.bootlace.internal.circuit.GateGraph.not;

import dev.bootlace.internal.circuit.Compressor;
import dev.bootlace.internal.circuit.GateGraph;
import dev.bootlace.internal.circuit.GateLowering;
import dev.bootlace.internal.circuit.Program;
import dev.bootlace.internal.expression.Op;
import dev.bootlace.internal.params.EngineProfile;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Words as one literal for each bit. A full adder is a majority and a three-input XOR. */
final class GateArithmetic implements Arithmetic<int[]> {
  private final GateGraph graph;
  private final EngineProfile profile;
  private final BitSet varyingNodes = new BitSet();

  GateArithmetic(int inputs, EngineProfile profile) {
    graph = new GateGraph(inputs);
    this.profile = profile;
  }

  @Override
  public int radixBits() {
    return 1;
  }

  @Override
  public int[] stored(int[] wires, int width, boolean varying) {
    int[] literals = word(width, i -> wires[i] == NO_WIRE ? FALSE : GateGraph.input(wires[i]));
    if (varying) {
      Arrays.stream(literals).forEach(literal -> varyingNodes.set(literal / 2));
    }
    return literals;
  }

  @Override
  public int[] constant(BigInteger value, int width) {
    return word(width, i -> value.testBit(i) ? TRUE : FALSE);
  }

  @Override
  public int[] field(int[] x, int offset, int width, boolean signed) {
    int above = signed ? x[x.length - 1] : FALSE;
    return word(width, i -> offset + i < 0 ? FALSE : offset + i < x.length ? x[offset + i] : above);
  }

  @Override
  public int[] join(List<int[]> bits) {
    return word(bits.size(), i -> bits.get(i)[0]);
  }

  @Override
  public int[] add(int[] x, int[] y) {
    return addWithCarry(x, y, FALSE);
  }

  @Override
  public int[] subtract(int[] x, int[] y) {
    return addWithCarry(x, word(y.length, i -> not(y[i])), TRUE);
  }

  /** Wallace's method, column by column. Taking the oldest bits first keeps it shallow. */
  @Override
  public int[] multiply(int[] x, int[] y) {
    int[] product = new int[x.length];
    Deque<Integer> carries = new ArrayDeque<>();
    for (int column = 0; column < product.length; column++) {
      Deque<Integer> bits = new ArrayDeque<>();
      for (int i = 0; i <= column; i++) {
        bits.add(graph.and(x[i], y[column - i]));
      }
      bits.addAll(carries);
      bits.removeIf(literal -> literal == FALSE);
      carries.clear();
      while (bits.size() > 1) {
        int a = bits.remove();
        int b = bits.remove();
        int c = bits.isEmpty() ? FALSE : bits.remove();
        bits.add(graph.xor(a, b, c));
        carries.add(graph.majority(a, b, c));
      }
      product[column] = bits.isEmpty() ? FALSE : bits.remove();
    }
    return product;
  }

  @Override
  public int[] bitwise(Op op, int[] x, int[] y) {
    return word(
        x.length,
        i ->
            op == Op.XOR
                ? graph.xor(x[i], y[i])
                : graph.majority(x[i], y[i], op == Op.OR ? TRUE : FALSE));
  }

  /** The borrow of y - x, which that subtraction then shares. */
  @Override
  public int[] greater(int[] x, int[] y) {
    int borrow = FALSE;
    for (int i = 0; i < x.length; i++) {
      borrow = graph.majority(x[i], not(y[i]), borrow);
    }
    return new int[] {borrow};
  }

  @Override
  public int[] equal(int[] x, int[] y) {
    Deque<Integer> same = new ArrayDeque<>();
    for (int i = 0; i < x.length; i++) {
      same.add(not(graph.xor(x[i], y[i])));
    }
    while (same.size() > 1) {
      same.add(graph.and(same.remove(), same.remove()));
    }
    return new int[] {same.remove()};
  }

  @Override
  public int[] select(int[] bit, int[] ifSet, int[] ifClear) {
    return word(ifSet.length, i -> graph.mux(bit[0], ifSet[i], ifClear[i]));
  }

  /** A decision diagram for each bit: the graph shares the subtrees that are equal. */
  @Override
  public int[] lookup(int[] x, long[] entries, int width) {
    return word(
        width,
        bit -> {
          int[] nodes = word(entries.length, i -> (int) (entries[i] >> bit) & 1);
          for (int select : x) {
            int[] below = nodes;
            nodes = word(below.length / 2, i -> graph.mux(select, below[2 * i + 1], below[2 * i]));
          }
          return nodes[0];
        });
  }

  @Override
  public int[] varyingMaxima(int[] x) {
    graph.spread(varyingNodes);
    return word(x.length, i -> varyingNodes.get(x[i] / 2) ? 1 : 0);
  }

  @Override
  public List<?> digitKeys(int[] x) {
    return Arrays.stream(x).boxed().toList();
  }

  @Override
  public Optional<BigInteger> valueIfConstant(int[] x) {
    return Arrays.stream(x).allMatch(literal -> literal <= TRUE)
        ? Optional.of(Arithmetic.valueOf(x, 1))
        : Optional.empty();
  }

  @Override
  public int[] fixedPart(int[] x) {
    int[] varying = varyingMaxima(x);
    return word(x.length, i -> varying[i] == 0 ? x[i] : FALSE);
  }

  @Override
  public Compressor compressor() {
    GateGraph adder = new GateGraph(3);
    int[] in = word(3, GateGraph::input);
    int[] outputs = {adder.xor(in[0], in[1], in[2]), adder.majority(in[0], in[1], in[2])};
    return new Compressor(GateLowering.lower(adder, outputs, profile));
  }

  @Override
  public Program finish(List<int[]> outputs) {
    return GateLowering.lower(
        graph, outputs.stream().flatMapToInt(Arrays::stream).toArray(), profile);
  }

  private int[] addWithCarry(int[] x, int[] y, int carryIn) {
    int[] sum = new int[x.length];
    for (int i = 0, carry = carryIn; i < sum.length; i++) {
      sum[i] = graph.xor(x[i], y[i], carry);
      carry = graph.majority(x[i], y[i], carry);
    }
    return sum;
  }

  private static int[] word(int width, IntUnaryOperator literalOfBit) {
    return IntStream.range(0, width).map(literalOfBit).toArray();
  }
}
