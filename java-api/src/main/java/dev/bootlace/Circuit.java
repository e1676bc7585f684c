package dev.bootlace;

import dev.bootlace.internal.circuit.BristolReader;
import dev.bootlace.internal.expression.BristolExpression;
import dev.bootlace.internal.expression.Expression;
import dev.bootlace.internal.expression.Node;
import dev.bootlace.internal.store.ExpressionCodec;
import dev.bootlace.internal.store.PendingFile;
import dev.bootlace.internal.store.StoredReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.OutputStream;
import java.io.Serial;
import java.io.Serializable;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/**
 * A public computation on named columns, which runs on any parameter set. Immutable.
 *
 * <pre>{@code
 * Circuit.Builder c = Circuit.builder();
 * IntWire age = c.input("age", IntType.unsigned(8));
 * c.output("adults", age.ge(18).count());
 * Circuit circuit = c.build();
 * }</pre>
 */
public final class Circuit implements Serializable {
  private static final long serialVersionUID = 1;

  private final transient Expression expression;

  Circuit(Expression expression) {
    this.expression = expression;
  }

  public static Builder builder() {
    return new Builder();
  }

  /**
   * Reads Bristol Fashion (XOR, AND, INV, EQ, EQW, MAND) or the older Bristol format. Inputs are
   * called {@code in0}, {@code in1} and so on, and outputs {@code out0} and so on. Each is
   * unsigned, and its wire i is its bit i. A circuit has at most 2^22 wires, and a value at most
   * 4096.
   *
   * @throws FormatException naming the line, if the file is malformed
   */
  public static Circuit readBristol(Path path) throws IOException {
    return new Circuit(BristolExpression.of(BristolReader.read(path)));
  }

  /**
   * Reads a circuit that {@link #writeTo} stored.
   *
   * @throws FormatException if the file is damaged or holds something else
   */
  public static Circuit readFrom(Path path) throws IOException {
    return new Circuit(StoredReader.read(path, ExpressionCodec::read));
  }

  /** Reads exactly one circuit, and leaves the stream open. */
  public static Circuit readFrom(InputStream stream) throws IOException {
    return new Circuit(StoredReader.read(stream, ExpressionCodec::read));
  }

  /**
   * Returns the type of each input, in order. One of a single bit also takes {@link EncryptedBits}.
   */
  public Map<String, IntType> inputs() {
    return typesOf(expression.inputs());
  }

  /** Returns the type of each output, in order. */
  public Map<String, IntType> outputs() {
    return typesOf(expression.outputs());
  }

  /** Writes the file whole or not at all, replacing any that is there. */
  public void writeTo(Path path) throws IOException {
    PendingFile.replace(path, PendingFile.Access.DEFAULT, this::writeTo);
  }

  /** Writes the same bytes to a stream, and leaves it open. */
  public void writeTo(OutputStream stream) throws IOException {
    ExpressionCodec.write(expression, stream);
  }

  @Override
  public String toString() {
    return "Circuit[" + inputs() + " -> " + outputs() + "]";
  }

  Expression expression() {
    return expression;
  }

  /** Returns the rows of an output, in a run over so many. */
  int rowsOf(String output, int rows) {
    return expression.totals().get(Objects.requireNonNull(expression.outputs().get(output)))
        ? 1
        : rows;
  }

  private Map<String, IntType> typesOf(Map<String, Integer> nodes) {
    Map<String, IntType> types = new LinkedHashMap<>();
    nodes.forEach((name, node) -> types.put(name, expression.nodes().get(node).type()));
    return Collections.unmodifiableMap(types);
  }

  @Serial
  private Object writeReplace() {
    return new SerializedCircuit(this);
  }

  @Serial
  private void readObject(ObjectInputStream in) throws InvalidObjectException {
    throw new InvalidObjectException("a circuit is deserialized only from its stored format");
  }

  /** Collects inputs, operations on their wires, and outputs. For one thread at a time. */
  public static final class Builder {
    private final Expression.Builder nodes = new Expression.Builder();

    private Builder() {}

    public IntWire input(String name, IntType type) {
      return new IntWire(nodes, nodes.input(name, type));
    }

    /** Declares an input that takes {@link EncryptedBits}. */
    public BitWire inputBit(String name) {
      return new BitWire(input(name, Expression.BIT));
    }

    /** Returns the same value in every row, wrapped to the type. */
    public IntWire constant(IntType type, long value) {
      return constant(type, BigInteger.valueOf(value));
    }

    public IntWire constant(IntType type, BigInteger value) {
      return new IntWire(nodes, nodes.add(Node.constant(type, value)));
    }

    public BitWire constant(boolean value) {
      return new BitWire(constant(Expression.BIT, value ? 1 : 0));
    }

    public Builder output(String name, IntWire wire) {
      nodes.output(name, wire.nodeIn(nodes));
      return this;
    }

    public Builder output(String name, BitWire wire) {
      return output(name, wire.toInt());
    }

    /** Returns the circuit so far. Operations that no output needs cost nothing to run. */
    public Circuit build() {
      return new Circuit(nodes.build());
    }
  }
}
