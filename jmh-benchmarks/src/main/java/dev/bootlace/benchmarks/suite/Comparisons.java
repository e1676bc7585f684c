package dev.bootlace.benchmarks.suite;

import static dev.bootlace.benchmarks.suite.Table.SAFETY;
import static dev.bootlace.benchmarks.suite.Table.against;
import static dev.bootlace.benchmarks.suite.Table.code;
import static dev.bootlace.benchmarks.suite.Work.BATCH;
import static dev.bootlace.benchmarks.suite.Work.gate;
import static dev.bootlace.benchmarks.suite.Work.lookup;

import dev.bootlace.Parameters;
import dev.bootlace.benchmarks.suite.Charts.Point;
import dev.bootlace.benchmarks.suite.Peers.Figure;
import dev.bootlace.benchmarks.suite.Trial.Length;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/** The sections that set Bootlace beside other libraries. Each peer runs just before ours. */
final class Comparisons {
  static final List<Work> TARGETS =
      List.of(
          gate("gates", 1),
          gate("ntru-gates", 1),
          lookup("lut4", 1),
          gate("batch-gates", BATCH),
          lookup("batch-lut9", BATCH));

  private static final List<Object> LOOKUP =
      List.of("Set", "Table bits", "Rows", SAFETY, "ms each", "Peak GB");

  private static final int ROUNDS = 5;

  /** A run of the peer, and our milliseconds for each value just after it. */
  private record Round(Figure peer, double ours) {
    double ratio() {
      return peer.millis() / ours;
    }
  }

  private final Jmh jmh;
  private final Peers peers;
  private final Page page;

  Comparisons(Jmh jmh, Peers peers, Page page) {
    this.jmh = jmh;
    this.peers = peers;
    this.page = page;
  }

  void targets() {
    Table table = Table.compared("Set", "Call", "Rows", SAFETY, "ms each");
    List<Point> points = new ArrayList<>();
    for (Work work : TARGETS) {
      Round round = medianRound(work);
      Figure peer = round.peer();
      double ours = round.ours();
      Parameters set = work.parameters();
      String call = work.benchmark().startsWith("Gate") ? "NAND" : set.tableBits() + "-bit table";
      table.row(code(work.set()), call, work.rows(), set, ours, against(peer, ours));
      points.add(new Point(work.set() + ", " + call + "; " + safety(set), ours, true));
      if (!Double.isNaN(peer.millis())) {
        String label = peer.label().replace("`", "") + "; " + Table.failure(peer.log2Failure());
        points.add(new Point(label, peer.millis(), false));
      }
    }
    page.put("targets", table);
    page.save("targets.svg", Charts.dots("One bootstrap on one thread", page.machine(), points));
  }

  /** A shared machine changes speed within seconds, so one pair of runs can be a fifth off. */
  private Round medianRound(Work work) {
    List<Round> rounds = new ArrayList<>();
    while (rounds.size() < (jmh.isQuick() ? 1 : ROUNDS)) {
      Figure peer = peers.tfhe(work.set().equals("lut4") ? "lut4" : "gate-fastest");
      rounds.add(new Round(peer, jmh.millisNow(work.trial().once()) / work.rows()));
    }
    rounds.sort(Comparator.comparingDouble(Round::ratio).thenComparingDouble(Round::ours));
    System.err.println(work.set() + ", ratios: " + rounds.stream().map(Round::ratio).toList());
    return rounds.get(rounds.size() / 2);
  }

  static String safety(Parameters set) {
    return set.securityBits() + " bits, " + Table.failure(set.log2Failure());
  }

  void lookups() {
    Table table = Table.compared(LOOKUP);
    lookupRow(table, lookup("batch-lut8", BATCH), inFull(() -> peers.openFheLookup(8)));
    lookupRow(table, lookup("batch-lut9", BATCH), inFull(() -> peers.openFheLookup(9)));
    if (!jmh.isQuick()) {
      lookupRow(table, lookup("batch-lut12", 2 * BATCH), Figure.NONE);
    }
    page.put("lookups", table);
  }

  void gsw() {
    Table table = Table.compared(LOOKUP);
    double ours = lookupRow(table, lookup("amortized-lut7", 1024), peers.tfhe("lut8"));
    double unshrunk = lookupRow(table, lookup("unshrunk", 1024), Figure.NONE);
    double single = lookupRow(table, lookup("paper-gpl23-single", 32), Figure.NONE);
    page.put("gsw", table);
    Table gains = new Table("Gain", "Here", "In the paper", "Its source");
    gains.row("From amortizing", single / ours, 3.4, "Tables 3 and 6, on three primes");
    gains.row("From shrinking", unshrunk / ours, 1.7, "Table 5, the inverse NTT on four primes");
    page.put("gsw-gains", gains);
  }

  /** Adds a row, and returns our milliseconds for each value. */
  private double lookupRow(Table table, Work work, Figure peer) {
    double ours = jmh.millisNow(work.trial()) / work.rows();
    Parameters set = work.parameters();
    double peak = jmh.metric(work.trial(), "peak");
    table.row(code(work.set()), set.tableBits(), work.rows(), set, ours, peak, against(peer, ours));
    return ours;
  }

  void variants() {
    Table table = Table.compared("Set", "Method", SAFETY, "Stored key, MB", "ms each");
    variant(table, gate("gates", 1), "GINX, approximate product", peers.openFheGate("ginx"));
    variant(table, gate("ginx-ternary", 1), "GINX, ternary key", Figure.NONE);
    variant(table, gate("ap", 1), "AP", inFull(() -> peers.openFheGate("ap")));
    variant(table, gate("lmk", 1), "LMK", peers.openFheGate("lmkcdey"));
    variant(table, gate("gadget", 1), "Gadget product", Figure.NONE);
    variant(table, gate("paper-lll24-b-1024-27", 1), "Hybrid product", Figure.NONE);
    variant(table, gate("rns-hybrid", 1), "Hybrid in RNS, on 43 bits", Figure.NONE);
    variant(table, gate("paper-lll24-b-1024-36", 1), "Modulus raising", Figure.NONE);
    variant(table, gate("rns-raised", 1), "Modulus raising in RNS", Figure.NONE);
    variant(table, gate("packed", 2), "Two values packed", Figure.NONE);
    variant(table, gate("paper-final-original", 1), "NTRU, lifted", Figure.NONE);
    variant(table, gate("paper-final-beta4", 1), "NTRU, ellipsoidal", Figure.NONE);
    page.put("variants", table);
  }

  private void variant(Table table, Work work, String method, Figure peer) {
    double ours = jmh.millisNow(work.trial()) / work.rows();
    Parameters set = work.parameters();
    table.row(code(work.set()), method, set, set.serverKeyBytes() / 1e6, ours, against(peer, ours));
  }

  void integers() {
    Table table = Table.compared("Operation", "Set", "Rows", SAFETY, "ms for each row");
    for (String operation : List.of("add", "gt", "mul")) {
      integer(table, operation, 32, "gates", 1);
    }
    integer(table, "add", 8, "lut4", 1);
    integer(table, "gt", 8, "gates", 100);
    integer(table, "gt", 8, "batch-lut8", BATCH);
    page.put("integers", table);
  }

  private void integer(Table table, String operation, int width, String set, int rows) {
    Figure peer = peers.tfhe(operation + width);
    boolean brief = rows == 1 && !operation.equals("mul");
    Trial trial =
        Trial.of("IntegerBenchmark.run", brief ? Length.MILLISECONDS : Length.SECONDS)
            .with("set", set)
            .with("rows", rows)
            .with("operation", operation)
            .with("width", width);
    double ours = jmh.millis(trial) / rows;
    String name = "u" + width + " " + code(operation);
    table.row(name, code(set), rows, Parameters.named(set), ours, against(peer, ours));
  }

  private Figure inFull(Supplier<Figure> slow) {
    return jmh.isQuick() ? Figure.NONE : slow.get();
  }
}
