package dev.bootlace.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each Java snippet of the manual inside its frame: a resource, named by page and position,
 * that makes what the snippet takes for granted and checks what it leaves.
 */
class ManualTest {
  private static final String PROGRAM =
      """
      import static org.assertj.core.api.Assertions.assertThat;
      import dev.bootlace.*;
      import dev.bootlace.lowlevel.*;
      import dev.bootlace.spark.*;
      import java.nio.file.*;
      import java.util.*;
      import org.apache.spark.sql.*;
      public class Snippet {
        public static void run(Path folder) throws Exception {
      %s
        }
      }
      """;

  static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(Path.of("docs"))) {
      return Stream.concat(Stream.of(Path.of("README.md")), docs.sorted())
          .filter(page -> page.toString().endsWith(".md"))
          .toList();
    }
  }

  private static List<String> matches(String regex, Path page) throws IOException {
    return Pattern.compile(regex)
        .matcher(Files.readString(page))
        .results()
        .map(match -> match.group(1))
        .toList();
  }

  static List<Arguments> snippets() throws IOException {
    List<Arguments> snippets = new ArrayList<>();
    for (Path page : pages()) {
      int position = 0;
      for (String code : matches("(?s)```java\\R(.*?)```", page)) {
        String frame = page.getFileName().toString().replace(".md", "-" + ++position + ".txt");
        snippets.add(Arguments.of(frame, Named.of("its code", code)));
      }
    }
    return snippets;
  }

  @ParameterizedTest
  @MethodSource("snippets")
  void aSnippetCompilesAndGivesTheRightAnswer(String name, String code, @TempDir Path folder)
      throws Exception {
    URL resource = getClass().getResource("/frames/" + name);
    assertThat(resource).as("the frame " + name).isNotNull();
    // A frame may continue the snippet's last block, and files go to this test's folder.
    String frame = Files.readString(Path.of(resource.toURI()));
    String local =
        code.replace("hdfs://", "file://" + folder).replace("\"keys/", "\"" + folder + "/keys/");
    String body =
        frame
            .replace("OPEN_SNIPPET", local.substring(0, Math.max(0, local.lastIndexOf('}'))))
            .replace("WHOLE_SNIPPET", local);
    assertThat(body).isNotEqualTo(frame);
    Path source = Files.writeString(folder.resolve("Snippet.java"), PROGRAM.formatted(body));
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, messages, messages, "-proc:none", source.toString());
    assertThat(status).as(messages.toString(UTF_8)).isZero();
    try (var loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      loader.loadClass("Snippet").getMethod("run", Path.class).invoke(null, folder);
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyLinkWithinTheManualLeadsSomewhere(Path page) throws IOException {
    for (String link : matches("\\]\\((?!https?:)([^)]+)\\)", page)) {
      String[] parts = link.split("#", 2);
      Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
      assertThat(target).exists();
      if (parts.length == 2) {
        assertThat(matches("(?m)^#+ (.*)$", target))
            .map(
                title ->
                    title.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
            .contains(parts[1]);
      }
    }
  }
}
