package dev.bootlace.benchmarks.suite;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The performance page. Its prose is written by hand; what lies between a section's two comments is
 * replaced, and saved at once, so that a run which is stopped keeps what it has measured.
 */
final class Page {
  private final Path folder;
  private final String machine;
  private String text;

  /** Reads the page at {@code source}, to be written with its charts into {@code folder}. */
  Page(Path source, Path folder, String machine) throws IOException {
    this.text = Files.readString(source).replace("\r\n", "\n");
    this.folder = Files.createDirectories(folder);
    this.machine = machine;
  }

  String machine() {
    return machine;
  }

  void put(String name, Table table) {
    String opening = "<!-- " + name + " -->\n";
    int from = text.indexOf(opening);
    int to = text.indexOf("<!-- end -->", from);
    if (from < 0 || to < 0) {
      throw new IllegalArgumentException("the page has no place for the table " + name);
    }
    String figures = "\n" + table + "\n*" + machine + "*\n";
    text = text.substring(0, from) + opening + figures + text.substring(to);
    System.out.println(name + figures);
    save("performance.md", text);
  }

  void save(String file, String content) {
    try {
      Files.writeString(folder.resolve(file), content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
