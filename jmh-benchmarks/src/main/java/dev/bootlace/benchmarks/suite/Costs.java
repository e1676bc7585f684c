package dev.bootlace.benchmarks.suite;

import static dev.bootlace.benchmarks.suite.Table.SAFETY;
import static dev.bootlace.benchmarks.suite.Table.code;
import static dev.bootlace.benchmarks.suite.Work.BATCH;

import dev.bootlace.Bootlace;
import dev.bootlace.Parameters;
import dev.bootlace.benchmarks.LeakReport;
import dev.bootlace.benchmarks.MemoryReport;
import dev.bootlace.benchmarks.PerfShares;
import dev.bootlace.benchmarks.PerfShares.Part;
import dev.bootlace.benchmarks.suite.Trial.Length;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The sections on where time and memory go. */
final class Costs {
  private static final List<String> KERNELS = List.of("scalar", "neon", "avx2", "avx512", "hexl");

  /** The build's own copy of the core, which still has its symbols. */
  private static final Path CORE = Path.of("native/target/cmake/libbootlace.so");

  private final Jmh jmh;
  private final Page page;

  Costs(Jmh jmh, Page page) {
    this.jmh = jmh;
    this.page = page;
  }

  /** Succeeds if the kernel that the environment forces is there. */
  static final class KernelProbe {
    private KernelProbe() {}

    public static void main(String[] args) {
      System.out.println(Bootlace.kernel());
    }
  }

  void profile() {
    if (!Programs.works(List.of("perf", "stat", "-e", "cpu-clock", "true"), Map.of())) {
      System.err.println("The profile is left out: perf is missing, or may not sample here.");
      return;
    }
    Table table = new Table("Set", SAFETY, Stream.of(Part.values()).map(Part::heading).toList());
    for (Work work : Comparisons.TARGETS) {
      Trial trial =
          work.trial()
              .primed()
              .plus("-prof", PerfShares.class.getName())
              .plus("-jvmArgsAppend", "-Dbootlace.native.path=" + CORE.toAbsolutePath());
      table.row(
          code(work.set()),
          work.parameters(),
          Stream.of(Part.values())
              .map(part -> String.format(Locale.ROOT, "%.1f%%", jmh.metric(trial, part.name())))
              .toList());
    }
    page.put("profile", table);
  }

  void kernels() {
    List<String> probe = Programs.java(List.of(KernelProbe.class.getName()));
    List<String> kernels =
        KERNELS.stream().filter(k -> Programs.works(probe, Map.of("BOOTLACE_KERNEL", k))).toList();
    Table table = new Table("Work", SAFETY, kernels.stream().map(Table::code).toList());
    for (int bits : List.of(27, 48, 60)) {
      Trial trial = Trial.of("RingBenchmark.multiply", Length.MILLISECONDS).with("bits", bits);
      String name = "Product of degree 4096, " + bits + "-bit prime";
      table.row(name, "", "", kernels.stream().map(k -> jmh.millis(trial.on(k))).toList());
    }
    List<Work> works = new ArrayList<>(Comparisons.TARGETS.subList(0, 3));
    if (!jmh.isQuick()) {
      works.add(Work.gate("batch-gates", BATCH));
    }
    for (Work work : works) {
      Trial trial = work.trial().once();
      table.row(
          code(work.set()) + ", each value",
          work.parameters(),
          kernels.stream().map(k -> jmh.millis(trial.on(k)) / work.rows()).toList());
    }
    page.put("kernels", table);
  }

  void keys() {
    Table table =
        new Table(
            "Set", SAFETY, "Generate", "Load", "Encrypt", "With the encryption key", "Decrypt");
    for (String name : List.of("gates", "ntru-gates", "lut4", "batch-lut9", "amortized-lut7")) {
      Parameters set = Parameters.named(name);
      boolean huge = set.engine().equals("gsw");
      if (huge && jmh.isQuick()) {
        continue;
      }
      Length length =
          huge ? Length.MINUTES : set.batchSize() > 1 ? Length.SECONDS : Length.MILLISECONDS;
      List<Double> millis = new ArrayList<>();
      for (String method : List.of("generate", "load")) {
        millis.add(jmh.millis(Trial.of("KeyBenchmark." + method, length).with("set", name)));
      }
      for (String method : List.of("clientKey", "encryptionKey", "decrypt")) {
        Trial trial = Trial.of("EncryptionBenchmark." + method, Length.MILLISECONDS);
        millis.add(jmh.millis(trial.with("set", name).with("rows", BATCH)));
      }
      table.row(code(name), set, millis);
    }
    page.put("keys", table);
  }

  void memory() {
    Table plans = new Table("Set", "Type", "Rows", "Heap", "Planned", "Native", "Planned");
    planned(plans, "gates", 4, 600);
    planned(plans, "lut4", 8, 150);
    planned(plans, "batch-gates", 2, BATCH);
    planned(plans, "batch-lut8", 4, BATCH);
    page.put("memory", plans);
    Table leaks = new Table("Set", "After 100", "After 500", "After 1000", "Native bytes left");
    for (String set : List.of("gates", "ntru-gates", "toy-batch", "toy-amortized")) {
      leaks.row(code(set), report("256m", LeakReport.class, set));
    }
    page.put("leaks", leaks);
  }

  private static void planned(Table table, String set, int width, int rows) {
    table.row(code(set), "u" + width, rows, report("1g", MemoryReport.class, set, width, rows));
  }

  private static List<String> report(String heap, Class<?> main, Object... values) {
    List<String> arguments =
        new ArrayList<>(List.of("-Xms" + heap, "-Xmx" + heap, "-XX:+AlwaysPreTouch"));
    arguments.add(main.getName());
    Stream.of(values).map(String::valueOf).forEach(arguments::add);
    return List.of(Programs.output(Programs.java(arguments), Map.of()).split(" ", -1));
  }
}
