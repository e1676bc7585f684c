package dev.bootlace.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.bootlace.Bootlace;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The native core in the places where JNI libraries tend to fail. */
class LoadingIT {
  private static final String EXAMPLES = Outcome.ROOT.resolve("examples/target/classes").toString();
  private static final String FIRST_GATE = "dev.bootlace.examples.FirstGate";
  private static final String ANSWER = "[false, true]\n";

  @TempDir Path folder;

  private Outcome info(String... properties) throws Exception {
    return Outcome.ofJava(
        folder,
        Map.of(),
        Stream.concat(Stream.of(properties), Stream.of("-jar", Outcome.CLI, "info"))
            .toArray(String[]::new));
  }

  private static String builtCore() throws IOException {
    try (Stream<Path> files = Files.walk(Outcome.ROOT.resolve("native/target/lib"))) {
      return files.filter(Files::isRegularFile).findFirst().orElseThrow().toString();
    }
  }

  /** Runs the first example in two class loaders at once, and again once those are collected. */
  static final class TwoLoaders {
    public static void main(String[] args) throws Exception {
      List<URL> path = new ArrayList<>();
      for (String entry : args[0].split(File.pathSeparator)) {
        path.add(Path.of(entry).toUri().toURL());
      }
      Callable<Object> run =
          () -> {
            try (var loader =
                new URLClassLoader(
                    path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
              return loader
                  .loadClass(FIRST_GATE)
                  .getMethod("main", String[].class)
                  .invoke(null, (Object) args);
            }
          };
      for (int round = 0; round < 2; round++) {
        ExecutorService threads = Executors.newFixedThreadPool(2);
        List<Future<Object>> results = threads.invokeAll(List.of(run, run));
        threads.shutdown();
        for (Future<Object> result : results) {
          result.get();
        }
        System.gc();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void twoClassLoadersEachHaveTheirOwnCore(boolean fromOneFile) throws Exception {
    Outcome outcome =
        Outcome.ofJava(
            folder,
            Map.of(),
            "-Dbootlace.native.path=" + (fromOneFile ? builtCore() : ""),
            "-cp",
            Outcome.ROOT.resolve("tests/target/test-classes").toString(),
            TwoLoaders.class.getName(),
            Outcome.library() + File.pathSeparator + EXAMPLES);
    assertThat(outcome.succeeded()).isEqualTo(ANSWER.repeat(4));
  }

  @Test
  void manyJvmsStartTogetherThroughOneNewFolderAndLeaveItEmpty() throws Exception {
    Path shared = folder.resolve("not yet/there");
    Callable<String> start =
        () -> info("-Dbootlace.native.dir=" + shared, "-Djava.io.tmpdir=/nowhere").succeeded();
    ExecutorService threads = Executors.newCachedThreadPool();
    for (Future<String> result : threads.invokeAll(Collections.nCopies(12, start))) {
      assertThat(result.get()).contains(Bootlace.kernel());
    }
    threads.shutdown();
    assertThat(shared).isEmptyDirectory();
  }

  @Test
  void aShadedJarWorksWithEveryPackageMoved() throws Exception {
    Path jar = Outcome.ROOT.resolve("examples/target/relocated.jar");
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      assertThat(zip.stream().filter(entry -> !entry.isDirectory()).map(ZipEntry::getName))
          .noneMatch(name -> name.startsWith("dev/bootlace"));
    }
    assertThat(Outcome.ofJava(folder, Map.of(), "-jar", jar.toString()).succeeded())
        .isEqualTo(ANSWER);
    assertThat(
            Outcome.ofJava(folder, Map.of(), "-Dbootlace.native.limit=1m", "-jar", jar.toString())
                .err())
        .contains(
            "org.example.fhe.BootlaceException: native memory would pass its limit of 1048576 bytes");
  }

  /** On this JDK, and on JDK 25 where one is installed. Checked JNI prints any misuse. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theModulePathAndTheClassPathWorkWithoutAWarning(boolean jdk25) throws Exception {
    String java = Outcome.JAVA;
    if (jdk25) {
      File[] homes =
          new File("/usr/lib/jvm").listFiles((parent, name) -> name.matches(".*\\b25\\b.*"));
      assumeTrue(homes != null && homes.length > 0, "JDK 25 is not installed");
      java = homes[0] + "/bin/java";
    }
    Outcome modular =
        Outcome.of(
            folder,
            Map.of(),
            List.of(
                java,
                "-Xcheck:jni",
                "--enable-native-access=dev.bootlace",
                "-p",
                Outcome.library(),
                "--add-modules",
                "dev.bootlace",
                "-cp",
                EXAMPLES,
                FIRST_GATE));
    assertThat(modular).isEqualTo(new Outcome(0, ANSWER, ""));
    for (String set : List.of("toy-rgsw", "toy-ntru", "toy-batch", "toy-amortized")) {
      Outcome noise =
          Outcome.of(
              folder,
              Map.of(),
              List.of(
                  java,
                  "-Xcheck:jni",
                  "-jar",
                  Outcome.CLI,
                  "noise",
                  "--params",
                  set,
                  "--allow-insecure",
                  "--samples",
                  "100"));
      assertThat(noise.succeeded() + noise.err()).doesNotContainIgnoringCase("warning");
    }
  }

  @Test
  void aGivenCoreNeedsNoFolderAndNoKnownPlatform() throws Exception {
    assertThat(
            info(
                    "-Dbootlace.native.path=" + builtCore(),
                    "-Dbootlace.native.dir=/dev/null",
                    "-Dos.arch=riscv64")
                .succeeded())
        .contains(Bootlace.kernel());
  }

  @ParameterizedTest
  @CsvSource({
    "-Dos.arch=riscv64, linux-riscv64, bootlace.native.path",
    "-Dbootlace.native.dir=/dev/null, /dev/null, bootlace.native.dir",
    "-Dbootlace.native.path=missing.so, missing.so, bootlace.native.path",
    "-Dbootlace.native.limit=plenty, plenty, bootlace.native.limit"
  })
  void aFailureNamesItsCauseAndTheProperty(String option, String cause, String property)
      throws Exception {
    Outcome outcome = info(option);
    assertThat(outcome.status()).isOne();
    assertThat(outcome.err()).contains(cause, property).hasLineCount(1);
  }

  @Test
  void anotherLibraryInPlaceOfTheCoreIsOneClearLine() throws Exception {
    Path other = Path.of(System.getProperty("java.home"), "lib", "libprefs.so");
    assertThat(info("-Dbootlace.native.path=" + other).err())
        .contains("libprefs.so", "bootlace.native.path")
        .hasLineCount(1);
  }

  @Test
  void aNoexecFolderIsNamedWithBothWaysOut() throws Exception {
    Outcome outcome =
        Outcome.inMount(folder, "noexec", "\"$0\" -Djava.io.tmpdir=. -jar \"$1\" info");
    assertThat(outcome.err())
        .contains(folder.toString(), "noexec", "bootlace.native.dir", "bootlace.native.path")
        .hasLineCount(1);
  }
}
