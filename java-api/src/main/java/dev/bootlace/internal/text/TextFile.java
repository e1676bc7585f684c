package dev.bootlace.internal.text;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bootlace.FormatException;
import dev.bootlace.internal.Checks;
import dev.bootlace.internal.store.InputFiles;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A text file as people save it: UTF-8 or UTF-16 with a byte-order mark or UTF-8 without, any line
 * ending, blank lines, and stray or non-breaking spaces.
 */
public final class TextFile implements Closeable {
  public static final int MAX_LINE = 1 << 22;
  private static final int MAX_QUOTED = 40;

  private final String name;
  private final Reader reader;
  private final char[] buffer = new char[8192];
  private int position;
  private int limit;
  private int line;
  private boolean afterReturn;

  private TextFile(String name, InputStream stream) throws IOException {
    this.name = name;
    PushbackInputStream in = new PushbackInputStream(stream, 2);
    byte[] start = in.readNBytes(2);
    in.unread(start);
    int mark = start.length == 2 ? (start[0] & 0xFF) << 8 | (start[1] & 0xFF) : 0;
    Charset charset = mark == 0xFEFF ? UTF_16BE : mark == 0xFFFE ? UTF_16LE : UTF_8;
    reader = new InputStreamReader(in, charset);
  }

  public static TextFile open(Path path) throws IOException {
    InputStream in = InputFiles.open(path);
    try {
      return new TextFile(path.toString(), in);
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  /** Reads a whole file, stripping each line and keeping their numbers. */
  public static String readAll(Path path, int maxCharacters) throws IOException {
    try (TextFile file = open(path)) {
      StringBuilder text = new StringBuilder();
      for (String line = file.anyLine(); line != null; line = file.anyLine()) {
        if (text.length() + line.length() > maxCharacters) {
          throw file.fileError("longer than the limit of " + maxCharacters + " characters");
        }
        text.append(line).append('\n');
      }
      return text.toString();
    }
  }

  /** Quotes a user's text for a one-line message: shortened, and without control characters. */
  public static String quote(String text) {
    String shown = text.length() > MAX_QUOTED ? text.substring(0, MAX_QUOTED) + "..." : text;
    return '"' + printable(shown) + '"';
  }

  public static String printable(String text) {
    return text.replaceAll("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]", "?");
  }

  /** Returns the next line that is not blank, stripped, or null at the end. */
  public @Nullable String nextLine() throws IOException {
    Checks.throwIfInterrupted();
    String text = anyLine();
    while (text != null && text.isEmpty()) {
      text = anyLine();
    }
    return text;
  }

  public int lineNumber() {
    return line;
  }

  /** Returns an error that names the file and the line last read. */
  public FormatException error(String problem) {
    return error(line, problem);
  }

  public FormatException error(int lineNumber, String problem) {
    return fileError("line " + lineNumber + ": " + problem);
  }

  public FormatException fileError(String problem) {
    return new FormatException(name + ": " + problem);
  }

  private @Nullable String anyLine() throws IOException {
    int c = read();
    if (afterReturn && c == '\n') {
      c = read();
    }
    if (c < 0) {
      return null;
    }
    line++;
    StringBuilder text = new StringBuilder();
    for (; c >= 0 && c != '\n' && c != '\r'; c = read()) {
      if (c == 0) {
        throw error("this is binary data, not text");
      }
      if (text.length() == MAX_LINE) {
        throw error("longer than the limit of " + MAX_LINE + " characters");
      }
      // Joined files have byte-order marks past their start, and DOS ends a file with Ctrl-Z.
      boolean invisible = c == 0xFEFF || c == 0x200B || c == 0x1A;
      text.append(
          invisible || Character.isSpaceChar(c) || Character.isWhitespace(c) ? ' ' : (char) c);
    }
    afterReturn = c == '\r';
    return text.toString().strip();
  }

  private int read() throws IOException {
    if (position == limit) {
      position = 0;
      limit = Math.max(reader.read(buffer), 0);
    }
    return position < limit ? buffer[position++] : -1;
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
