package dev.bootlace.benchmarks.suite;

import static dev.bootlace.benchmarks.suite.Table.SAFETY;
import static dev.bootlace.benchmarks.suite.Table.code;
import static dev.bootlace.benchmarks.suite.Work.BATCH;
import static dev.bootlace.benchmarks.suite.Work.gate;
import static dev.bootlace.benchmarks.suite.Work.lookup;

import dev.bootlace.Parameters;
import dev.bootlace.benchmarks.suite.Charts.Curve;
import dev.bootlace.benchmarks.suite.Trial.Length;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** The sections on how time follows rows and threads. */
final class Scaling {
  private static final List<Integer> ROWS = List.of(1, 100, 1024, BATCH);

  private final Jmh jmh;
  private final Page page;
  private final List<Curve> curves = new ArrayList<>();

  Scaling(Jmh jmh, Page page) {
    this.jmh = jmh;
    this.page = page;
  }

  void rows() {
    Table table = new Table("Set", "Call", SAFETY, ROWS);
    List<Integer> few = List.of(1, 100);
    List<Integer> ends = List.of(1, BATCH);
    boolean quick = jmh.isQuick();
    curve(table, "gates", quick ? few : ROWS);
    curve(table, "ntru-gates", quick ? few : ROWS.subList(0, 3));
    curve(table, "batch-gates", List.of(1, 100, BATCH));
    curve(table, "adaptive", quick ? ends : ROWS);
    curve(table, "lut4", quick ? few : ROWS.subList(0, 3));
    curve(table, "batch-lut9", quick ? ends : List.of(1, 100, BATCH));
    curve(table, "amortized-lut7", ROWS.subList(0, quick ? 1 : 3));
    page.put("rows", table);
    page.save(
        "rows.svg", Charts.curves("Time for each value, on one thread", page.machine(), curves));
  }

  private void curve(Table table, String name, List<Integer> counts) {
    Parameters set = Parameters.named(name);
    boolean gates = set.tableBits() == 1;
    SortedMap<Integer, Double> millis = new TreeMap<>();
    for (int rows : counts) {
      millis.put(
          rows, jmh.millis((gates ? gate(name, rows) : lookup(name, rows)).trial().once()) / rows);
    }
    String call = gates ? "NAND" : set.tableBits() + "-bit table";
    table.row(
        code(name), call, set, ROWS.stream().map(n -> millis.getOrDefault(n, Double.NaN)).toList());
    curves.add(new Curve(name + ": " + call, Comparisons.safety(set), millis));
  }

  void scaling() {
    Table table = new Table("Set", SAFETY, "Rows", "Threads", "ms each", "Speed-up");
    scale(table, "gates", 1024, List.of());
    scale(table, "batch-gates", BATCH, List.of(3, 10));
    page.put("scaling", table);
  }

  private void scale(Table table, String set, int rows, List<Integer> multiples) {
    double base = jmh.millisNow(gate(set, rows).trial()) / rows;
    scaled(table, gate(set, rows), 1, base);
    scaled(table, gate(set, rows), 2, base);
    multiples.forEach(multiple -> scaled(table, gate(set, multiple * rows), 1, base));
  }

  private void scaled(Table table, Work work, int threads, double base) {
    Trial trial = threads == 1 ? work.trial() : work.trial().with("threads", threads);
    double ours = jmh.millis(trial) / work.rows();
    table.row(code(work.set()), work.parameters(), work.rows(), threads, ours, base / ours);
  }

  void papers() {
    Table table = new Table("Work", "Set", SAFETY, "Seconds", "In the paper", "Its source");
    paper(table, "Gates", gate("paper-lw23-gates", BATCH), 155, "Table 2");
    paper(table, "9-bit table", lookup("paper-lw23-lut9", BATCH), 220, "Table 3");
    paper(table, "12-bit table", lookup("paper-lw23-lut12", BATCH), 1280, "Table 4");
    schemeSwitch(table, "Into slots, five multiplications left", "toSlots", 296);
    schemeSwitch(table, "Out of slots", "toDigits", 17);
    page.put("papers", table);
  }

  private void paper(Table table, String name, Work work, int published, String source) {
    Trial once = work.trial().once();
    table.row(name, code(work.set()), work.parameters(), jmh.millis(once) / 1e3, published, source);
  }

  private void schemeSwitch(Table table, String name, String method, int published) {
    Trial trial =
        Trial.of("SchemeSwitchBenchmark." + method, Length.MINUTES)
            .plus("-jvmArgsAppend", "-XX:ActiveProcessorCount=1");
    Parameters set = Parameters.named("batch-lut9");
    table.row(name, code(set.name()), set, jmh.millis(trial) / 1e3, published, "Section 8.1");
  }
}
