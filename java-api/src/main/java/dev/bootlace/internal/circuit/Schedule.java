package dev.bootlace.internal.circuit;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Some of a program's steps in levels. Steps of one level are independent, so they share batches.
 */
final class Schedule {
  /**
   * One level.
   *
   * @param computed the wires that it computes, by their input
   * @param released the wires that nothing reads after it
   */
  record Level(Map<Program.Sum, List<Integer>> computed, List<Integer> released) {}

  private final List<Level> levels = new ArrayList<>();
  private int steps;
  private int peakWires;

  /**
   * Schedules the steps among some wires, each as early as it can run. Other wires that they read
   * must be there already, and stay.
   *
   * @param kept wires that are read afterwards
   */
  Schedule(Program program, BitSet wires, BitSet kept) {
    int[] depth = new int[program.wires()];
    int[] lastRead = new int[program.wires()];
    for (int wire = wires.nextSetBit(program.inputs());
        wire >= 0;
        wire = wires.nextSetBit(wire + 1)) {
      int[] sources = program.stepOf(wire).input().wires();
      int level = 0;
      for (int source : sources) {
        level = Math.max(level, depth[source]);
      }
      depth[wire] = level + 1;
      for (int source : sources) {
        lastRead[source] = Math.max(lastRead[source], level + 1);
      }
      if (level == levels.size()) {
        levels.add(new Level(new LinkedHashMap<>(), new ArrayList<>()));
      }
      levels
          .get(level)
          .computed()
          .computeIfAbsent(program.stepOf(wire).input(), sum -> new ArrayList<>())
          .add(wire);
      steps++;
    }
    for (int wire = wires.nextSetBit(program.inputs());
        wire >= 0;
        wire = wires.nextSetBit(wire + 1)) {
      if (lastRead[wire] > 0 && !kept.get(wire)) {
        levels.get(lastRead[wire] - 1).released().add(wire);
      }
    }
    int live = 0;
    for (Level level : levels) {
      live += level.computed().values().stream().mapToInt(List::size).sum();
      peakWires = Math.max(peakWires, live);
      live -= level.released().size();
    }
  }

  List<Level> levels() {
    return levels;
  }

  int steps() {
    return steps;
  }

  /** Returns the most computed wires that are held at once. */
  int peakWires() {
    return peakWires;
  }
}
