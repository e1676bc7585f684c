package dev.bootlace;

import dev.bootlace.internal.circuit.BristolReader;
import dev.bootlace.internal.circuit.GateLowering;
import dev.bootlace.internal.circuit.Netlist;
import dev.bootlace.internal.circuit.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A public computation on named columns, which runs on any parameter set. Immutable. */
public final class Circuit {
  private final Netlist netlist;
  private final Map<String, IntType> inputs;
  private final Map<String, IntType> outputs;

  private Circuit(Netlist netlist) {
    this.netlist = netlist;
    inputs = numbered("in", netlist.inputWidths());
    outputs = numbered("out", netlist.outputWidths());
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
    return new Circuit(BristolReader.read(path));
  }

  /**
   * Returns the type of each input, in order. One of a single bit also takes {@link EncryptedBits}.
   */
  public Map<String, IntType> inputs() {
    return inputs;
  }

  /** Returns the type of each output, in order. */
  public Map<String, IntType> outputs() {
    return outputs;
  }

  @Override
  public String toString() {
    return "Circuit[" + inputs + " -> " + outputs + "]";
  }

  Program lower(Parameters parameters) {
    return GateLowering.lower(netlist.graph(), netlist.outputs(), parameters.profile());
  }

  private static Map<String, IntType> numbered(String prefix, List<Integer> widths) {
    Map<String, IntType> types = new LinkedHashMap<>();
    widths.forEach(width -> types.put(prefix + types.size(), IntType.unsigned(width)));
    return Collections.unmodifiableMap(types);
  }
}
