package dev.bootlace.spark;

import static dev.bootlace.spark.Local.BATCH;
import static dev.bootlace.spark.Local.DIGITS;
import static dev.bootlace.spark.Local.RGSW;
import static dev.bootlace.spark.Local.U4;
import static dev.bootlace.spark.Local.ofX;
import static dev.bootlace.spark.Local.range;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bootlace.Circuit;
import dev.bootlace.IntType;
import dev.bootlace.IntWire;
import dev.bootlace.spark.Local.Tenant;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AggregateTest {
  private static final String TENANTS = "dev.bootlace.spark.Local#tenants";
  private static final IntType I5 = IntType.signed(5);

  private static Circuit totals() {
    Circuit.Builder c = Circuit.builder();
    IntWire x = c.input("x", U4);
    IntWire y = c.input("y", I5);
    return c.output("hits", x.gt(7).count())
        .output("sum", x.sum())
        .output("signed", x.gt(7).select(y, 0).sum())
        .output("after", x.sum().add(y.sum()))
        .build();
  }

  private static void assertAsInSql(Tenant tenant, Dataset<Row> plain, String... groupBy) {
    Dataset<Row> packed = tenant.encrypt(plain, Map.of("x", U4, "y", I5));
    Dataset<Row> expected =
        plain
            .groupBy(
                Arrays.stream(groupBy)
                    .map(Frames::column)
                    .toArray(org.apache.spark.sql.Column[]::new))
            .agg(
                expr("count_if(x > 7)"),
                expr("sum(x)"),
                expr("sum(cast(x > 7 as int) * y)"),
                expr("sum(x) + sum(y)"));
    assertThat(tenant.open(tenant.evaluator().aggregate(packed, totals(), groupBy)))
        .containsExactlyInAnyOrderElementsOf(expected.collectAsList());
  }

  /** Seeded values; x is null throughout group 2. */
  private static Dataset<Row> table(int rows, int partitions, int seed) {
    return range(
        rows,
        partitions,
        "nullif(pmod(hash(id, %s), 4), 3) as g".formatted(seed),
        "if(id % 2 = 0, 'even', 'odd') as h",
        "if(pmod(hash(id, %s), 4) = 2, null, nullif(pmod(hash(%s, id), 16L), 5)) as x"
            .formatted(seed, seed),
        "nullif(pmod(hash(id, id, %s), 32L) - 16, 0) as y".formatted(seed));
  }

  @ParameterizedTest
  @MethodSource(TENANTS)
  void totalsAreThoseOfSql(Tenant tenant) {
    assertAsInSql(tenant, table(300, 2, 1));
    assertAsInSql(tenant, table(200, 3, 2), "h", "g");
  }

  @ParameterizedTest
  @MethodSource(TENANTS)
  void noRowsOneRowAndEmptyPartitions(Tenant tenant) {
    assertAsInSql(tenant, table(0, 1, 3));
    assertAsInSql(tenant, table(9, 3, 3).where("y > 99"));
    assertAsInSql(tenant, table(9, 3, 3).where("y > 99"), "g");
    assertAsInSql(tenant, range(1, 4, "15L as x", "-16L as y"));
  }

  @Test
  void theLargestValuesCarryIntoEveryPlace() {
    assertAsInSql(DIGITS, range(4369, 2, "15L as x", "15L as y"));
  }

  @Test
  void groupsAreEqualAsInSql() {
    String zeros = "element_at(array(0d, -0d, double('NaN'), null), int(id % 4) + 1) as d";
    Dataset<Row> plain =
        range(12, 2, zeros, "binary(string(id % 3 = 0)) as b", "id as x", "id as y");
    assertAsInSql(RGSW, plain, "d", "b");
  }

  @Test
  void stringsThatAreNotUtf8StayApart() {
    String latin1 = "string(if(id % 2 = 0, x'4DFC', x'4DF6'))";
    Dataset<Row> packed =
        RGSW.encrypt(range(4, 1, latin1 + " as name", "id as x"), Map.of("x", U4));
    Dataset<Row> sums = RGSW.evaluator().aggregate(packed, ofX(IntWire::sum), "name");
    assertThat(
            EncryptedFrames.decrypt(sums, ShippedClientKey.of(RGSW.client()))
                .selectExpr("hex(name)", "y")
                .collectAsList())
        .containsExactlyInAnyOrder(RowFactory.create("4DFC", 2L), RowFactory.create("4DF6", 4L));
  }

  @Test
  void aNullInTheBranchNotTakenStillLeavesItsRowOut() {
    Dataset<Row> plain = range(10, 1, "id as x", "if(id < 5, null, id) as n");
    Circuit.Builder c = Circuit.builder();
    IntWire x = c.input("x", U4);
    Circuit sum = c.output("sum", x.lt(5).select(x, c.input("n", U4)).sum()).build();
    assertThat(Stream.of(plain, plain.na().fill(0)))
        .map(frame -> RGSW.encrypt(frame, Map.of("x", U4, "n", U4)))
        .map(packed -> RGSW.open(RGSW.evaluator().aggregate(packed, sum)).get(0).getLong(0))
        .containsExactly(35L, 45L);
  }

  @Test
  void moreGroupsThanATaskHoldsAtOnce() {
    Dataset<Row> plain = range(1500, 1, "id % 700 as g", "id % 16 as x");
    Dataset<Row> sums =
        DIGITS.evaluator().aggregate(DIGITS.encrypt(plain, Map.of("x", U4)), wideSum(), "g");
    assertThat(sums.count()).isGreaterThan(1);
    assertThat(DIGITS.open(sums))
        .extracting(row -> RowFactory.create(row.get(0), row.getDecimal(1).longValueExact()))
        .containsExactlyInAnyOrderElementsOf(plain.groupBy("g").sum("x").collectAsList());
  }

  private static Circuit wideSum() {
    return ofX(x -> x.cast(IntType.unsigned(40)).sum());
  }

  @Test
  void aFrameSummedTwiceOverAndSummedAgain() {
    Dataset<Row> once = BATCH.counting(20, 1).withColumn("g", lit(1)).localCheckpoint();
    Dataset<Row> sums = BATCH.evaluator().aggregate(once.union(once), ofX(IntWire::sum), "g");
    Circuit.Builder c = Circuit.builder();
    c.output("all", c.input("y", IntType.unsigned(36)).sum());
    assertThat(BATCH.open(BATCH.evaluator().aggregate(sums, c.build())))
        .containsExactly(RowFactory.create(BigDecimal.valueOf(252)));
  }

  @Test
  void whatCannotBeAggregatedIsRefusedOnTheDriver() {
    Dataset<Row> packed =
        RGSW.encrypt(range(1, 1, "id as x", "array(id) as a", "id as y"), Map.of("x", U4));
    SparkEvaluator fhe = RGSW.evaluator();
    Circuit sum = ofX(IntWire::sum);
    assertThatThrownBy(() -> fhe.aggregate(packed, ofX(IntWire::neg)))
        .hasMessageContaining("not a total");
    assertThatThrownBy(() -> fhe.aggregate(packed, ofX(x -> x.sub(x.sum()).sum())))
        .hasMessageContaining("depends on another sum");
    assertThatThrownBy(() -> fhe.aggregate(packed, sum, "x")).hasMessageContaining("is encrypted");
    assertThatThrownBy(() -> fhe.aggregate(packed, sum, "a")).hasMessageContaining("array<bigint>");
    assertThatThrownBy(() -> fhe.aggregate(packed, sum, "y")).hasMessageContaining("\"y\"");
    assertThatThrownBy(() -> BATCH.evaluator().aggregate(packed, sum))
        .hasMessageContaining("another client's key");
  }
}
