package dev.bootlace.spark;

import static dev.bootlace.spark.Local.BATCH;
import static dev.bootlace.spark.Local.FOLDER;
import static dev.bootlace.spark.Local.RGSW;
import static dev.bootlace.spark.Local.SPARK;
import static dev.bootlace.spark.Local.U4;
import static dev.bootlace.spark.Local.ofX;
import static dev.bootlace.spark.Local.range;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bootlace.Circuit;
import dev.bootlace.ClientKey;
import dev.bootlace.IntType;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.Test;

class EncryptedFramesTest {
  @Test
  void valuesTypesAndClearColumnsSurviveParquet() {
    Dataset<Row> plain =
        range(
            2500,
            2,
            "id",
            "if(id % 5 = 0, null, cast(id % 200 - 100 as tinyint)) as `a.b`",
            "id % 3 = 0 as flag",
            "cast(id as decimal(30, 0)) * 100000 as wide",
            "if(id % 7 = 0, null, concat('é,\"', id)) as `tick``ed`",
            "named_struct('list', array(id, null), 'map', map('k', date'2020-02-29')) as nested",
            "array(array(id)) as lists");
    Map<String, IntType> types =
        Map.of("a.b", IntType.signed(8), "flag", IntType.unsigned(1), "wide", IntType.signed(70));
    ShippedClientKey shipped = ShippedClientKey.of(BATCH.client());
    for (Dataset<Row> packed :
        List.of(BATCH.encrypt(plain, types), EncryptedFrames.encrypt(plain, shipped, types))) {
      Dataset<Row> stored = throughParquet(packed);
      Dataset<Row> decrypted = EncryptedFrames.decrypt(stored, shipped);
      assertThat(decrypted.schema().catalogString()).isEqualTo(plain.schema().catalogString());
      assertThat(decrypted.orderBy("id").collectAsList()).isEqualTo(plain.collectAsList());
      assertThat(BATCH.open(packed)).isEqualTo(plain.collectAsList());
      assertThat(stored.count()).isEqualTo(4);
    }
  }

  /** The files are as the first release wrote them, and never change. */
  @Test
  void aStoredParquetFileStillDecrypts() throws Exception {
    Path folder = Path.of(getClass().getResource("/stored/v1").toURI());
    try (ClientKey client = ClientKey.readFrom(folder.resolve("client.key"))) {
      Dataset<Row> stored = SPARK.read().parquet(folder.resolve("packs.parquet").toString());
      assertThat(EncryptedFrames.collect(stored, client))
          .containsExactly(
              RowFactory.create(0L, -1L), RowFactory.create(1L, null), RowFactory.create(2L, 1L));
    }
  }

  @Test
  void charColumnsAndTheirMetadataSurvive() {
    SPARK.sql("create table codes (code char(3) comment 'kept', x int) using parquet");
    SPARK.sql("insert into codes values ('ab', 1)");
    Dataset<Row> stored = throughParquet(RGSW.encrypt(SPARK.table("codes"), Map.of("x", U4)));
    Dataset<Row> plain = EncryptedFrames.decrypt(stored, ShippedClientKey.of(RGSW.client()));
    assertThat(plain.collectAsList()).containsExactly(RowFactory.create("ab ", 1));
    assertThat(plain.schema().apply("code").metadata().getString("comment")).isEqualTo("kept");
  }

  @Test
  void aPartitionColumnHoldsForEveryRowOfItsPack() {
    String path = FOLDER.resolve("by-day").toString();
    RGSW.counting(3, 1).withColumn("day", lit(7)).write().partitionBy("day").parquet(path);
    assertThat(RGSW.open(SPARK.read().parquet(path).withColumnRenamed("x", "z")))
        .extracting(row -> row.getAs("z") + "@" + row.getAs("day"))
        .containsExactly("0@7", "1@7", "2@7");
  }

  @Test
  void cellsAreBounded() {
    Dataset<Row> notes = range(2000, 1, "id % 16 as x", "repeat('n', 2000) as note");
    assertThat(RGSW.encrypt(notes, Map.of("x", U4)).selectExpr("size(note) * 2000").collectAsList())
        .hasSizeGreaterThan(3)
        .allMatch(row -> row.getInt(0) <= 1 << 20);
    Dataset<Row> computed = RGSW.evaluator().evaluate(RGSW.counting(1024, 1), ofX(x -> x.add(3)));
    assertThat(computed.selectExpr("length(y)").collectAsList())
        .hasSizeGreaterThan(2)
        .allMatch(row -> row.getInt(0) <= 1 << 20);
  }

  @Test
  void theWidestTypeIsNotCutIntoSingleRows() {
    IntType widest = IntType.unsigned(IntType.MAX_WIDTH);
    Dataset<Row> packed = RGSW.encrypt(range(100, 1, "id as x"), Map.of("x", widest));
    Circuit.Builder c = Circuit.builder();
    Dataset<Row> copied =
        RGSW.evaluator().evaluate(packed, c.output("y", c.input("x", widest)).build());
    assertThat(packed.count()).isEqualTo(1);
    assertThat(RGSW.open(copied.limit(1).select("y"))).startsWith(RowFactory.create("0"));
  }

  @Test
  void moreCellsThanFitTheHeapGoThroughParquet() {
    Dataset<Row> one = RGSW.encrypt(range(500, 1, "id as x"), Map.of("x", IntType.unsigned(300)));
    long cells = Runtime.getRuntime().maxMemory() / one.head().<byte[]>getAs("x").length + 1;
    Dataset<Row> stored =
        throughParquet(range((int) cells, 1, "id").crossJoin(one.hint("broadcast")));
    assertThat(stored.selectExpr("count(distinct crc32(x))", "count(x)").head())
        .isEqualTo(RowFactory.create(1L, cells));
  }

  @Test
  void badColumnsAreRefusedOnTheDriver() {
    Dataset<Row> plain = range(1, 1, "id", "0.5 as half", "'7' as text");
    assertThatThrownBy(() -> RGSW.encrypt(plain, Map.of("ID", U4)))
        .hasMessageContaining("no column \"ID\", only [id, half, text]");
    assertThatThrownBy(() -> RGSW.encrypt(plain, Map.of("half", U4)))
        .hasMessageContaining("is decimal(1,1) but must be");
    assertThatThrownBy(() -> RGSW.encrypt(plain, Map.of("text", U4)))
        .hasMessageContaining("is string but must be");
    assertThatThrownBy(() -> RGSW.encrypt(RGSW.counting(1, 1), Map.of("x", U4)))
        .hasMessageContaining("already encrypted");
    assertThatThrownBy(() -> RGSW.open(plain)).hasMessageContaining("no encrypted column");
    assertThatThrownBy(() -> BATCH.open(RGSW.counting(1, 1)))
        .hasMessageContaining("another client's key");
  }

  @Test
  void aValueOutOfRangeFailsTheJobWithoutBeingQuoted() {
    Dataset<Row> packed = RGSW.encrypt(range(1, 1, "id + 987654321 as x"), Map.of("x", U4));
    assertThatThrownBy(packed::collectAsList)
        .hasMessageContaining("column \"x\" has a value that is out of range for u4")
        .hasMessageNotContaining("987654321");
  }

  @Test
  void everyDamagedByteOfACellIsNoticed() {
    Dataset<Row> packed = RGSW.encrypt(range(9, 1, "nullif(id, 3) as x"), Map.of("x", U4));
    EncryptedColumn column = EncryptedColumn.of(packed.schema().fields()[0]);
    byte[] cell = packed.head().getAs("x");
    assertThat(Cell.parse(column, cell).nulls().stream()).containsExactly(3);
    for (int at = 0; at < cell.length; at++) {
      byte[] flipped = cell.clone();
      flipped[at] ^= (byte) (1 << (at % 8));
      for (byte[] damaged :
          List.of(flipped, Arrays.copyOf(cell, at), Arrays.copyOf(cell, cell.length + 1))) {
        assertThatThrownBy(() -> Cell.parse(column, damaged).values())
            .hasMessageContaining("a cell of column \"x\" cannot be read");
      }
    }
  }

  @Test
  void columnsThatNoLongerLineUpAreRefused() {
    Dataset<Row> packed = RGSW.counting(5, 1);
    assertThatThrownBy(() -> RGSW.open(packed.withColumn("id", expr("slice(id, 1, 4)"))))
        .hasMessageContaining("\"x\" has 5 rows and \"id\" has 4");
    assertThatThrownBy(() -> RGSW.open(packed.unionByName(packed.select("id"), true)))
        .hasMessageContaining("a whole cell of column \"x\" is null");
    assertThatThrownBy(() -> RGSW.open(packed.withColumn("copy", expr("coalesce(x, x)"))))
        .hasMessageContaining("\"copy\" is binary without Bootlace's metadata");
    assertThatThrownBy(() -> RGSW.open(packed.union(BATCH.counting(5, 1))))
        .hasMessageContaining("but the column's metadata says u4 under key");
  }

  private static Dataset<Row> throughParquet(Dataset<Row> packed) {
    String path = FOLDER.resolve("frame").toString();
    packed.write().mode("overwrite").options(EncryptedFrames.parquetOptions()).parquet(path);
    return SPARK.read().parquet(path);
  }
}
