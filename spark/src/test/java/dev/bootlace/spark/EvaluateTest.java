package dev.bootlace.spark;

import static dev.bootlace.spark.Local.BATCH;
import static dev.bootlace.spark.Local.RGSW;
import static dev.bootlace.spark.Local.SPARK;
import static dev.bootlace.spark.Local.U4;
import static dev.bootlace.spark.Local.ofX;
import static dev.bootlace.spark.Local.range;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.bootlace.Circuit;
import dev.bootlace.IntType;
import dev.bootlace.IntWire;
import dev.bootlace.Parameters;
import dev.bootlace.internal.CoreAccess;
import dev.bootlace.spark.Local.Tenant;
import java.io.File;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class EvaluateTest {
  private static final String TENANTS = "dev.bootlace.spark.Local#tenants";

  @ParameterizedTest
  @MethodSource(TENANTS)
  void eachRowKeepsItsOwnResultsAndNulls(Tenant tenant) {
    // Three of five partitions are empty, and the others end in part of a batch.
    Dataset<Row> plain =
        range(
                700,
                5,
                "id",
                "nullif(id % 16, 3) as x",
                "nullif(id % 11, 4) as y",
                "nullif(id % 5, 2) as z")
            .where("id between 140 and 279 or id > 690");
    Circuit.Builder c = Circuit.builder();
    IntWire x = c.input("x", U4);
    IntWire y = c.input("y", U4);
    c.output("x", x.add(c.input("z", U4))).output("big", y.gt(5)).output("one", c.constant(U4, 1));
    Dataset<Row> packed = tenant.encrypt(plain, Map.of("x", U4, "y", U4));
    assertThat(tenant.open(tenant.evaluator().evaluate(packed, c.build())))
        .hasSize(149)
        .isEqualTo(plain.selectExpr("id", "(x + z) % 16", "y", "z", "y > 5", "1L").collectAsList());
  }

  @ParameterizedTest
  @MethodSource(TENANTS)
  void emptyInputGivesEmptyOutput(Tenant tenant) {
    Dataset<Row> result = tenant.evaluator().evaluate(tenant.counting(0, 2), ofX(IntWire::neg));
    assertThat(result.columns()).containsExactly("id", "x", "y");
    assertThat(tenant.open(result)).isEmpty();
  }

  @Test
  void smallPacksShareFullBatchesAndPaddingIsNotCounted() {
    Circuit circuit = ofX(x -> x.bit(0).and(x.bit(1)).toInt());
    SparkEvaluator fhe = BATCH.evaluator();
    Dataset<Row> result = fhe.evaluate(BATCH.counting(300, 6).coalesce(1), circuit);
    List<Row> packs = result.collectAsList();
    // Packs of 50 rows are cut where a batch of 128 ends.
    assertThat(packs)
        .extracting(pack -> pack.getList(0).size())
        .containsExactly(50, 50, 28, 22, 50, 50, 6, 44);
    assertThat(fhe.bootstraps()).hasValue(300);
    assertThat(fhe.nativeTime().orElseThrow()).isPositive();
  }

  @Test
  void onlyTheBatchesThatAreReadAreComputed() {
    SparkEvaluator fhe = BATCH.evaluator();
    fhe.evaluate(BATCH.counting(100_000, 1), ofX(x -> x.bit(0).and(x.bit(1)).toInt())).head();
    assertThat(fhe.bootstraps().orElseThrow()).isBetween(128L, 256L);
  }

  @Test
  void mismatchesFailBeforeAnyTaskRuns() {
    Dataset<Row> packed = RGSW.counting(1, 1);
    SparkEvaluator fhe = RGSW.evaluator();
    assertThatThrownBy(() -> BATCH.evaluator().evaluate(packed, ofX(IntWire::neg)))
        .hasMessageContaining("column \"x\" was encrypted under another client's key");
    assertThatThrownBy(() -> fhe.evaluate(packed.withColumnRenamed("x", "w"), ofX(IntWire::neg)))
        .hasMessageContaining("no column \"x\"");
    assertThatThrownBy(() -> fhe.evaluate(packed, ofX(x -> x.sub(x.sum()))))
        .hasMessageContaining("use aggregate");
    assertThatThrownBy(() -> fhe.evaluate(packed.withColumn("Y", lit(1)), ofX(IntWire::neg)))
        .hasMessageContaining("two columns would be called \"y\"");
    Circuit.Builder c = Circuit.builder();
    c.output("y", c.input("x", IntType.signed(4)));
    assertThatThrownBy(() -> fhe.evaluate(packed, c.build()))
        .hasMessageContaining("the type of column \"x\" is u4 but must be i4");
  }

  @Test
  void aDamagedCellFailsTheJob() {
    Dataset<Row> packed = RGSW.counting(5, 1);
    Dataset<Row> damaged =
        packed.select(
            expr("overlay(x placing x'00112233' from 600)")
                .as("x", packed.schema().apply("x").metadata()));
    assertThatThrownBy(RGSW.evaluator().evaluate(damaged, ofX(IntWire::neg))::collectAsList)
        .hasMessageContaining("column \"x\" cannot be read: damaged: a checksum does not match");
  }

  @Test
  void aTaskCarriesNoKey() {
    PackedSchema packed = new PackedSchema(BATCH.counting(1, 1).schema());
    EvaluateTask task =
        new EvaluateTask(ofX(IntWire::neg), packed, BATCH.reference(), new Cluster());
    byte[] sent = Bytes.of(out -> new ObjectOutputStream(out).writeObject(task));
    assertThat(sent.length).isLessThan(8192);
    // Every stored key holds its parameters.
    assertThat(new String(sent, java.nio.charset.StandardCharsets.ISO_8859_1))
        .contains(BATCH.reference().sha256())
        .doesNotContain("ring_degree");
  }

  /** One run of this circuit would take hours, and the session has room for only two tasks. */
  @Test
  @Timeout(300)
  void tasksUseTheirCpusAndKillingThemEndsTheirNativeWork() throws Exception {
    Circuit.Builder c = Circuit.builder();
    IntWire x = c.input("x", U4);
    IntWire y = x;
    for (int i = 0; i < 5000; i++) {
      y = y.mul(y.shiftRight(1)).add(x);
    }
    Circuit circuit = c.output("y", y).build();
    assertThat(CoreAccess.get().plan(RGSW.client().parameters(), circuit, 2048, 3).bootstraps())
        .as("what folding leaves")
        .isGreaterThan(50_000_000);
    Dataset<Row> endless = RGSW.evaluator().evaluate(RGSW.counting(2048, 2), circuit);
    CompletableFuture<?> job = CompletableFuture.runAsync(endless::collectAsList);
    while (tasksInNativeCode() < 2) {
      assertThat(job).isNotDone();
      Thread.sleep(20);
    }
    // Each of the two tasks has three CPUs, and is itself one of its threads.
    while (nativeHelperThreads() != 4) {
      assertThat(job).isNotDone();
    }
    SPARK.sparkContext().cancelAllJobs();
    assertThatThrownBy(job::join).hasMessageContaining("cancelled");
    while (tasksInNativeCode() > 0) {
      Thread.sleep(20);
    }
    assertThat(RGSW.open(RGSW.evaluator().evaluate(RGSW.counting(2, 2), ofX(IntWire::not))))
        .extracting(row -> row.getLong(2))
        .containsExactly(15L, 14L);
  }

  @Test
  void theOverheadCountsOneKeyAndEachTasksBatch() {
    Parameters set = Parameters.named("batch-lut8");
    Circuit circuit = ofX(x -> x.mul(x));
    long one = mebibytes(SparkEvaluator.memoryOverhead(set, circuit, 4, 4, 1));
    long two = mebibytes(SparkEvaluator.memoryOverhead(set, circuit, 4, 2, 1));
    long four = mebibytes(SparkEvaluator.memoryOverhead(set, circuit, 4, 1, 1));
    assertThat(four - two).isCloseTo(2 * (two - one), within(3L)).isPositive();
    assertThat(one - (two - one)).isGreaterThan(384 + (set.serverKeyMemory() >> 20));
    assertThat(mebibytes(SparkEvaluator.memoryOverhead(set, circuit, 4, 4, 2)) - one)
        .isGreaterThan(set.serverKeyMemory() >> 20);
    assertThatThrownBy(() -> SparkEvaluator.memoryOverhead(set, circuit, 1, 2, 1))
        .hasMessageContaining("the cores of an executor is 1");
  }

  private static long mebibytes(String size) {
    return Long.parseLong(size.replace("m", ""));
  }

  /** A native thread inherits the name of the one that starts it. */
  private static long nativeHelperThreads() {
    long all = 0;
    for (File thread : new File("/proc/self/task").listFiles()) {
      try {
        all +=
            Files.readString(thread.toPath().resolve("comm")).startsWith("Executor task") ? 1 : 0;
      } catch (IOException ended) {
        return -1;
      }
    }
    return all
        - Thread.getAllStackTraces().keySet().stream()
            .filter(thread -> thread.getName().startsWith("Executor task"))
            .count();
  }

  private static long tasksInNativeCode() {
    return Thread.getAllStackTraces().values().stream()
        .filter(stack -> Arrays.toString(stack).contains("Execution.run"))
        .count();
  }
}
