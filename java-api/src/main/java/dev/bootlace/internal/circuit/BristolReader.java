package dev.bootlace.internal.circuit;

import static dev.bootlace.internal.text.TextFile.quote;

import dev.bootlace.FormatException;
import dev.bootlace.IntType;
import dev.bootlace.internal.text.TextFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringTokenizer;

/** Reads Bristol Fashion, and the older Bristol format with its two-line header. */
public final class BristolReader {
  public static final int MAX_WIRES = 1 << 22;
  private static final int UNSET = -1;

  private final TextFile file;
  private final int headerLine;
  private final int declaredGates;

  /** The literal on each wire. */
  private final int[] wires;

  private String[] line;

  private BristolReader(TextFile file) throws IOException {
    this.file = file;
    line = nextLine();
    if (line.length == 0) {
      throw file.error(1, "the file is empty, but must start with the gate and wire counts");
    }
    if (line.length != 2) {
      throw file.error("expected two numbers: the gate count and the wire count");
    }
    headerLine = file.lineNumber();
    declaredGates = number(0, "the gate count", 0, MAX_WIRES);
    wires = new int[number(1, "the wire count", 1, MAX_WIRES)];
    Arrays.fill(wires, UNSET);
  }

  public static Netlist read(Path path) throws IOException {
    try (TextFile file = TextFile.open(path)) {
      return new BristolReader(file).netlist();
    }
  }

  private Netlist netlist() throws IOException {
    line = nextLine();
    int inputLine = file.lineNumber();
    List<Integer> inputs = numbers();
    line = nextLine();
    List<Integer> outputs;
    int outputLine = inputLine;
    // Where Bristol Fashion lists its outputs, the older format has a gate, which ends in a word.
    boolean twoLineHeader = line.length == 0 || !isNumber(line[line.length - 1]);
    if (twoLineHeader && inputs.size() == 3) {
      outputs = List.of(inputs.get(2));
      inputs = inputs.subList(0, 2).stream().filter(width -> width != 0).toList();
    } else {
      inputs = counted(inputs, inputLine, "input");
      outputLine = file.lineNumber();
      outputs = counted(numbers(), outputLine, "output");
      line = nextLine();
    }
    int inputWires = totalWidth(inputs, inputLine, "input");
    int firstOutput = wires.length - totalWidth(outputs, outputLine, "output");

    GateGraph graph = new GateGraph(inputWires);
    for (int wire = 0; wire < inputWires; wire++) {
      wires[wire] = GateGraph.input(wire);
    }
    readGates(graph);
    for (int wire = firstOutput; wire < wires.length; wire++) {
      if (wires[wire] == UNSET) {
        throw file.error(outputLine, "output wire " + wire + " is never written");
      }
    }
    return new Netlist(
        graph, inputs, outputs, Arrays.copyOfRange(wires, firstOutput, wires.length));
  }

  /** Writers differ on whether a MAND counts once or once for each AND, so both are accepted. */
  private void readGates(GateGraph graph) throws IOException {
    int lines = 0;
    int results = 0;
    for (; line.length > 0; line = nextLine()) {
      if (++lines > declaredGates) {
        throw file.error("more gates than the " + declaredGates + " that the header declares");
      }
      results += readGate(graph);
    }
    if (lines != declaredGates && results != declaredGates) {
      throw file.error(
          headerLine,
          "the header declares " + declaredGates + " gates, but the file ends after " + lines);
    }
  }

  /** Returns the count of wires written. */
  private int readGate(GateGraph graph) throws FormatException {
    String written = line[line.length - 1];
    if (line.length < 3 || isNumber(written)) {
      throw file.error("expected a gate: its input count, output count, wires and type");
    }
    int ins = number(0, "the gate's input count", 0, MAX_WIRES);
    int outs = number(1, "the gate's output count", 1, MAX_WIRES);
    String type = written.toUpperCase(Locale.ROOT);
    int insForEach =
        switch (type) {
          case "XOR", "AND", "MAND" -> 2;
          case "INV", "NOT", "EQ", "EQW" -> 1;
          default ->
              throw file.error(
                  "unknown gate " + quote(written) + "; expected XOR, AND, INV, EQ, EQW or MAND");
        };
    if (ins != insForEach * outs || (outs != 1 && !type.equals("MAND"))) {
      throw file.error(type + " cannot have " + ins + " inputs and " + outs + " outputs");
    }
    if (line.length != ins + outs + 3) {
      throw file.error("expected " + (ins + outs) + " wires, but found " + (line.length - 3));
    }
    int[] results = new int[outs];
    for (int i = 0; i < outs; i++) {
      results[i] =
          switch (type) {
            case "XOR" -> graph.xor(operand(0), operand(1));
            case "AND", "MAND" -> graph.and(operand(i), operand(outs + i));
            case "INV", "NOT" -> GateGraph.not(operand(0));
            case "EQW" -> operand(0);
            default -> number(2, "EQ's constant", GateGraph.FALSE, GateGraph.TRUE);
          };
    }
    for (int i = 0; i < outs; i++) {
      int wire = wire(ins + i);
      if (wires[wire] != UNSET) {
        throw file.error("wire " + wire + " is an input or is already written");
      }
      wires[wire] = results[i];
    }
    return outs;
  }

  private int operand(int index) throws FormatException {
    int wire = wire(index);
    if (wires[wire] == UNSET) {
      throw file.error("wire " + wire + " is read before it is written");
    }
    return wires[wire];
  }

  private int wire(int index) throws FormatException {
    return number(2 + index, "a wire number", 0, wires.length - 1);
  }

  private List<Integer> counted(List<Integer> numbers, int at, String role) throws FormatException {
    if (numbers.isEmpty() || numbers.get(0) != numbers.size() - 1) {
      throw file.error(at, "expected the count of " + role + "s and then the width of each");
    }
    return List.copyOf(numbers.subList(1, numbers.size()));
  }

  private int totalWidth(List<Integer> widths, int at, String role) throws FormatException {
    long total = 0;
    for (int width : widths) {
      if (width < 1 || width > IntType.MAX_WIDTH) {
        throw file.error(
            at, "an " + role + " has " + width + " wires, but must have 1 to " + IntType.MAX_WIDTH);
      }
      total += width;
    }
    if (total < 1 || total > wires.length) {
      throw file.error(
          at, "the " + role + "s have " + total + " wires, but must have 1 to " + wires.length);
    }
    return (int) total;
  }

  private List<Integer> numbers() throws FormatException {
    List<Integer> numbers = new ArrayList<>();
    for (int i = 0; i < line.length; i++) {
      numbers.add(number(i, "a count or width in the header", 0, MAX_WIRES));
    }
    return numbers;
  }

  private int number(int index, String role, int least, int most) throws FormatException {
    String text = line[index];
    long value = isNumber(text) && text.length() <= 18 ? Long.parseLong(text) : -1;
    if (value < least || value > most) {
      throw file.error(role + " is " + quote(text) + " but must be from " + least + " to " + most);
    }
    return (int) value;
  }

  private static boolean isNumber(String text) {
    return text.chars().allMatch(c -> c >= '0' && c <= '9');
  }

  /** Returns the words of the next line, or none at the end. */
  private String[] nextLine() throws IOException {
    String text = file.nextLine();
    StringTokenizer tokens = new StringTokenizer(text == null ? "" : text);
    String[] words = new String[tokens.countTokens()];
    Arrays.setAll(words, i -> tokens.nextToken());
    return words;
  }
}
