package dev.bootlace.benchmarks.suite;

import dev.bootlace.Bootlace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What bin/benchmark runs, from the root of the checkout. That script describes the options. */
public final class Suite {
  private static final List<String> ONLY_IN_FULL = List.of("scaling", "papers", "gsw", "memory");

  private Suite() {}

  public static void main(String[] args) throws IOException {
    List<String> chosen = new ArrayList<>(List.of(args));
    boolean quick = chosen.removeAll(List.of("--quick"));
    boolean write = chosen.removeAll(List.of("--write"));
    boolean tfhe = chosen.removeAll(List.of("--tfhe-rs"));
    boolean openFhe = chosen.removeAll(List.of("--openfhe"));
    Path folder = Path.of(write ? "docs" : "jmh-benchmarks/target/report");
    Page page = new Page(Path.of("docs/performance.md"), folder, machine(quick));
    Map<String, Runnable> sections =
        sections(new Jmh(quick), new Peers(tfhe, openFhe, quick), page);
    for (String name : chosen) {
      if (!sections.containsKey(name)) {
        System.err.println(
            "there is no option or section %s; the sections are %s"
                .formatted(name, String.join(", ", sections.keySet())));
        System.exit(2);
      }
    }
    if (chosen.isEmpty()) {
      chosen.addAll(sections.keySet());
      chosen.removeIf(name -> quick && ONLY_IN_FULL.contains(name));
    }
    List<String> failed = new ArrayList<>();
    for (String name : chosen) {
      try {
        Objects.requireNonNull(sections.get(name)).run();
      } catch (IllegalStateException | UncheckedIOException e) {
        System.err.println(
            e.getMessage()); // A peer that lacks memory must not cost the other sections.
        failed.add(name);
      }
    }
    System.out.println("The page and its charts are in " + folder + ".");
    if (!failed.isEmpty()) {
      System.err.println("These sections failed, and keep their old figures: " + failed);
      System.exit(1);
    }
  }

  private static Map<String, Runnable> sections(Jmh jmh, Peers peers, Page page) {
    Comparisons comparisons = new Comparisons(jmh, peers, page);
    Scaling scaling = new Scaling(jmh, page);
    Costs costs = new Costs(jmh, page);
    Map<String, Runnable> sections = new LinkedHashMap<>();
    sections.put("targets", comparisons::targets);
    sections.put("scaling", scaling::scaling);
    sections.put("lookups", comparisons::lookups);
    sections.put("variants", comparisons::variants);
    sections.put("integers", comparisons::integers);
    sections.put("gsw", comparisons::gsw);
    sections.put("rows", scaling::rows);
    sections.put("profile", costs::profile);
    sections.put("kernels", costs::kernels);
    sections.put("keys", costs::keys);
    sections.put("memory", costs::memory);
    sections.put("papers", scaling::papers);
    return sections;
  }

  /** Virtual machines often hide the processor's name, so its family and model are added. */
  private static String machine(boolean quick) throws IOException {
    Map<String, String> cpu = new LinkedHashMap<>();
    for (String line : Files.readAllLines(Path.of("/proc/cpuinfo"))) {
      String[] field = line.split(":", 2);
      if (field.length == 2) {
        cpu.putIfAbsent(field[0].strip(), field[1].strip());
      }
    }
    String model =
        cpu.containsKey("cpu family")
            ? "%s (family %s, model %s)"
                .formatted(cpu.get("model name"), cpu.get("cpu family"), cpu.get("model"))
            : System.getProperty("os.arch") + " part " + cpu.getOrDefault("CPU part", "unknown");
    return "%s, %s cores, %s kernel, JDK %s%s."
        .formatted(
            model,
            Bootlace.threads(),
            Bootlace.kernel(),
            Runtime.version().feature(),
            quick ? ", quick mode" : "");
  }
}
