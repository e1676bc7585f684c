package dev.bootlace.spark;

import static dev.bootlace.spark.Local.FOLDER;
import static dev.bootlace.spark.Local.RGSW;
import static dev.bootlace.spark.Local.SPARK;
import static dev.bootlace.spark.Local.ofX;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bootlace.IntWire;
import dev.bootlace.Parameters;
import dev.bootlace.ServerKey;
import dev.bootlace.spark.Local.Tenant;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.Test;

class ServerKeysTest {
  private static final Parameters SET = Parameters.named("toy-rgsw");

  private static List<Row> run(Tenant tenant, SparkEvaluator fhe) {
    return tenant.open(fhe.evaluate(tenant.counting(4, 4), ofX(IntWire::not)).select("y"));
  }

  @Test
  void twoTenantsKeysAreEachLoadedOnce() throws IOException {
    Tenant first = Tenant.of(SET);
    Tenant second = Tenant.of(SET);
    SPARK.sparkContext().addFile(second.file().toString());
    String name = second.file().getFileName().toString();
    SparkEvaluator byUri = first.evaluator();
    SparkEvaluator byName = SparkEvaluator.of(SPARK, ServerKeyReference.of(second.file(), name));
    for (int round = 0; round < 2; round++) {
      assertThat(run(first, byUri))
          .isEqualTo(run(second, byName))
          .startsWith(RowFactory.create(15L));
    }
    assertThat(byUri.keyLoads()).hasValue(1);
    assertThat(byName.keyLoads()).hasValue(1);
  }

  @Test
  void aKeyThatIsNotTheOneReferredToIsNeverUsed() throws IOException {
    Tenant tenant = Tenant.of(SET);
    ServerKeyReference good = tenant.reference();
    Path other = FOLDER.resolve("other.key");
    Path secret = FOLDER.resolve("secret.key");
    tenant.client().newServerKey().writeTo(other);
    tenant.client().writeTo(secret);
    Map.of(
            "file:" + other,
            "its SHA-256 is",
            "file:" + RGSW.file(),
            "its key id is",
            "file:" + secret,
            "this is a client key",
            "file:" + FOLDER.resolve("absent"),
            "does not exist",
            "absent.key",
            "no file of that name was given to --files")
        .forEach(
            (location, error) -> {
              ServerKeyReference bad =
                  new ServerKeyReference(location, good.keyId(), good.sha256());
              assertThatThrownBy(() -> run(tenant, SparkEvaluator.of(SPARK, bad)))
                  .hasMessageContainingAll("cannot load the server key at " + location, error);
            });
    assertThat(run(tenant, tenant.evaluator())).hasSize(4);
    assertThatThrownBy(() -> ServerKeyReference.of(secret, "key"))
        .hasMessageContaining("this is a client key");
    assertThatThrownBy(() -> new ServerKeyReference("key", good.keyId(), "abc"))
        .hasMessageContaining("64 hex digits");
  }

  @Test
  void idleKeysMakeRoomTheOldestFirst() throws IOException {
    KeyCache cache = new KeyCache();
    List<String> loads = new ArrayList<>();
    KeyCache.Lease busy = lease(cache, "a", loads);
    lease(cache, "b", loads).close();
    KeyCache.Lease evicted = lease(cache, "c", loads);
    evicted.close();
    for (String name : List.of("b", "d", "b", "a", "c")) {
      lease(cache, name, loads).close();
    }
    assertThat(loads).containsExactly("a", "b", "c", "d", "c");
    assertThat(Bytes.of(busy.key()::writeTo)).isNotEmpty();
    assertThatThrownBy(() -> Bytes.of(evicted.key()::writeTo)).hasMessageContaining("closed");
  }

  /** The cache has room for three. */
  private static KeyCache.Lease lease(KeyCache cache, String name, List<String> loads)
      throws IOException {
    KeyCache.Loader loader =
        reserve -> {
          reserve.accept(100);
          loads.add(name);
          return ServerKey.readFrom(RGSW.file());
        };
    return cache.acquire(name, 300, loader, () -> {});
  }
}
