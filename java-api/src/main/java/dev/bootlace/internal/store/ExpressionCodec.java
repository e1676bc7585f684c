package dev.bootlace.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bootlace.IntType;
import dev.bootlace.LookupTable;
import dev.bootlace.internal.Checks;
import dev.bootlace.internal.expression.Expression;
import dev.bootlace.internal.expression.Node;
import dev.bootlace.internal.expression.Op;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/** Stores a circuit. Reading passes each node through the checks that building it did. */
public final class ExpressionCodec {
  /** A circuit belongs to no parameter set and no key. */
  private static final String NO_KEY = "0".repeat(2 * Header.KEY_ID_BYTES);

  /** A constant of the widest type, with its sign. */
  private static final int MAX_ARGUMENT_BYTES = IntType.MAX_WIDTH / Byte.SIZE + 1;

  private final ByteArrayOutputStream payload = new ByteArrayOutputStream();

  private ExpressionCodec() {}

  public static void write(Expression expression, OutputStream stream) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(new ExpressionCodec().encode(expression));
    StoredWriter.write(
        stream,
        new Header(Header.Kind.CIRCUIT, "{}", NO_KEY, bytes.remaining()),
        out -> out.put(bytes));
  }

  public static Expression read(StoredReader in) throws IOException {
    in.requireKind(Header.Kind.CIRCUIT);
    try {
      return decode(in);
    } catch (IllegalArgumentException | CharacterCodingException e) {
      throw StoredReader.damaged("the circuit is not valid: " + e.getMessage());
    }
  }

  private byte[] encode(Expression expression) {
    putInt(expression.tables().size());
    for (LookupTable table : expression.tables()) {
      putType(table.inputType());
      putType(table.outputType());
      for (long index = 0; index < 1 << table.bits(); index++) {
        long value = table.applyAsLong(valueAt(table.inputType(), index));
        payload.writeBytes(StoredWriter.buffer(Long.BYTES).putLong(value).array());
      }
    }
    putInt(expression.nodes().size());
    Iterator<String> names = expression.inputs().keySet().iterator();
    for (Node node : expression.nodes()) {
      putInt(node.op().code());
      putType(node.type());
      if (node.op() == Op.INPUT) {
        putBytes(names.next().getBytes(UTF_8));
      } else {
        putBytes(node.argument().signum() == 0 ? new byte[0] : node.argument().toByteArray());
        putInt(node.operands().size());
        node.operands().forEach(this::putInt);
      }
    }
    putInt(expression.outputs().size());
    expression
        .outputs()
        .forEach(
            (name, node) -> {
              putBytes(name.getBytes(UTF_8));
              putInt(node);
            });
    return payload.toByteArray();
  }

  private static Expression decode(StoredReader in) throws IOException {
    Expression.Builder builder = new Expression.Builder();
    for (int index = 0, tables = getCount(in, Expression.MAX_TABLES); index < tables; index++) {
      Checks.require(builder.table(getTable(in)) == index, "table " + index, "a repeat", "new");
    }
    for (int index = 0, nodes = getCount(in, Expression.MAX_NODES); index < nodes; index++) {
      Checks.require(addNode(in, builder) == index, "operation " + index, "a repeat", "new");
    }
    for (int left = getCount(in, Expression.MAX_NODES); left > 0; left--) {
      builder.output(getName(in), in.getInts(1)[0]);
    }
    return builder.build();
  }

  private static LookupTable getTable(StoredReader in) throws IOException {
    IntType input = getType(in);
    IntType output = getType(in);
    Checks.requireRange("the width of a table's input", input.width(), 1, LookupTable.MAX_BITS);
    ByteBuffer entries = in.get(Long.BYTES << input.width());
    int mask = (1 << input.width()) - 1;
    return LookupTable.of(input, output, x -> entries.getLong(Long.BYTES * ((int) x & mask)));
  }

  private static int addNode(StoredReader in, Expression.Builder builder) throws IOException {
    int code = in.getInts(1)[0];
    Op op =
        Arrays.stream(Op.values())
            .filter(candidate -> candidate.code() == code)
            .findAny()
            .orElseThrow(() -> new IllegalArgumentException("operation " + code + " is unknown"));
    IntType type = getType(in);
    if (op == Op.INPUT) {
      return builder.input(getName(in), type);
    }
    byte[] argument = new byte[getCount(in, MAX_ARGUMENT_BYTES)];
    in.get(ByteBuffer.wrap(argument));
    List<Integer> operands =
        Arrays.stream(in.getInts(getCount(in, IntType.MAX_WIDTH))).boxed().toList();
    return builder.add(
        new Node(
            op, type, operands, argument.length == 0 ? BigInteger.ZERO : new BigInteger(argument)));
  }

  private static long valueAt(IntType type, long index) {
    return type.isSigned() ? (index << -type.width()) >> -type.width() : index;
  }

  private void putInt(int value) {
    payload.writeBytes(StoredWriter.buffer(Integer.BYTES).putInt(value).array());
  }

  private void putType(IntType type) {
    putInt(type.isSigned() ? -type.width() : type.width());
  }

  private void putBytes(byte[] bytes) {
    putInt(bytes.length);
    payload.writeBytes(bytes);
  }

  private static int getCount(StoredReader in, int most) throws IOException {
    int count = in.getInts(1)[0];
    Checks.requireRange("a count", count, 0, most);
    return count;
  }

  private static IntType getType(StoredReader in) throws IOException {
    int width = in.getInts(1)[0];
    return width < 0 ? IntType.signed(-width) : IntType.unsigned(width);
  }

  private static String getName(StoredReader in) throws IOException {
    return UTF_8
        .newDecoder()
        .decode(in.get(getCount(in, 3 * Expression.MAX_NAME_CHARACTERS)))
        .toString();
  }
}
