package dev.bootlace.internal.circuit;

import java.util.List;

/**
 * A finished circuit, whose graph no longer changes. Wires run through its values in order, each
 * from its lowest bit.
 *
 * @param graph the gates
 * @param inputWidths of each input value
 * @param outputWidths of each output value
 * @param outputs a literal for each output wire
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
public record Netlist(
    GateGraph graph, List<Integer> inputWidths, List<Integer> outputWidths, int[] outputs) {}
