package dev.bootlace.examples;

import dev.bootlace.BitWire;
import dev.bootlace.Circuit;
import dev.bootlace.ClientKey;
import dev.bootlace.Encrypted;
import dev.bootlace.EncryptionKey;
import dev.bootlace.Evaluator;
import dev.bootlace.IntType;
import dev.bootlace.IntWire;
import dev.bootlace.Parameters;
import dev.bootlace.Results;
import dev.bootlace.ServerKey;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Counts the rows of a CSV file with age >= 40, education_num >= 13 and hours_per_week > 40, and
 * adds up their hours, on encrypted columns. Takes the file, such as data/people.csv, and
 * optionally a parameter set: batch-lut8 suits tens of thousands of rows.
 */
public final class CsvQuery {
  private static final IntType BYTE = IntType.unsigned(8);
  private static final List<String> COLUMNS = List.of("age", "education_num", "hours_per_week");

  private CsvQuery() {}

  public static void main(String[] args) {
    try {
      if (args.length == 0) {
        throw new IllegalArgumentException("usage: CsvQuery FILE [PARAMETERS]");
      }
      query(readColumns(Path.of(args[0])), Parameters.named(args.length > 1 ? args[1] : "gates"));
    } catch (IOException | IllegalArgumentException e) {
      System.err.println(e);
      System.exit(1);
    }
  }

  private static void query(Map<String, long[]> table, Parameters parameters) {
    Circuit.Builder c = Circuit.builder();
    IntWire age = c.input("age", BYTE);
    IntWire education = c.input("education_num", BYTE);
    IntWire hours = c.input("hours_per_week", BYTE);
    BitWire hit = age.ge(40).and(education.ge(13)).and(hours.gt(40));
    Circuit query =
        c.output("rows", hit.count()).output("hours", hit.select(hours, 0).sum()).build();

    try (ClientKey client = ClientKey.generate(parameters);
        EncryptionKey producer = client.newEncryptionKey();
        ServerKey server = client.newServerKey()) {
      Map<String, Encrypted> columns = new HashMap<>();
      table.forEach((name, values) -> columns.put(name, producer.encrypt(BYTE, values)));

      Evaluator fhe = Evaluator.of(server);
      long start = System.nanoTime();
      Results results = fhe.run(query, columns);
      System.out.printf(
          "%s rows, %s hours (%s bootstraps in %s ms)%n",
          client.decrypt(results.ints("rows"))[0],
          client.decrypt(results.ints("hours"))[0],
          fhe.bootstraps(),
          (System.nanoTime() - start) / 1_000_000);
    }
  }

  /** Reads a header, and whole numbers in the query's columns. */
  private static Map<String, long[]> readColumns(Path path) throws IOException {
    List<String> lines =
        new String(Files.readAllBytes(path), StandardCharsets.UTF_8)
            .replace("\uFEFF", "")
            .lines()
            .toList();
    int[] filled =
        IntStream.range(0, lines.size()).filter(i -> !lines.get(i).matches("[\\s,;]*")).toArray();
    String header = filled.length == 0 ? "" : lines.get(filled[0]).toLowerCase(Locale.ROOT);
    char separator = header.contains(",") ? ',' : header.contains(";") ? ';' : '\t';
    List<String> names = cells(header, separator);
    if (!names.containsAll(COLUMNS)) {
      throw new IOException(path + " must be UTF-8, and start with a header that has " + COLUMNS);
    }
    Map<String, long[]> columns = new HashMap<>();
    for (int row = 1; row < filled.length; row++) {
      List<String> cells = cells(lines.get(filled[row]), separator);
      for (String name : COLUMNS) {
        String cell = cells.size() == names.size() ? cells.get(names.indexOf(name)) : "";
        if (!cell.matches("[0-9]{1,3}") || Integer.parseInt(cell) > 255) {
          throw new IOException(
              "%s, line %s: expected %s cells, with %s from 0 to 255"
                  .formatted(path, filled[row] + 1, names.size(), name));
        }
        columns.computeIfAbsent(name, key -> new long[filled.length - 1])[row - 1] =
            Long.parseLong(cell);
      }
    }
    COLUMNS.forEach(name -> columns.putIfAbsent(name, new long[0]));
    return columns;
  }

  /** A separator between quotes is part of its cell. */
  private static List<String> cells(String line, char separator) {
    List<String> cells = new ArrayList<>();
    boolean quoted = false;
    for (int start = 0, at = 0; at <= line.length(); at++) {
      if (at == line.length() || (line.charAt(at) == separator && !quoted)) {
        cells.add(line.substring(start, at).replace("\"", "").strip());
        start = at + 1;
      } else if (line.charAt(at) == '"') {
        quoted = !quoted;
      }
    }
    return cells;
  }
}
