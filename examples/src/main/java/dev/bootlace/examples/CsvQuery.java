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
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Counts the rows of a CSV file with age >= 40, education_num >= 13 and hours_per_week > 40, and
 * adds up their hours, on encrypted columns. Takes the file, such as data/people.csv, and
 * optionally a parameter set: batch-lut8 suits tens of thousands of rows.
 */
public final class CsvQuery {
  private static final IntType BYTE = IntType.unsigned(8);
  private static final List<String> COLUMNS = List.of("age", "education_num", "hours_per_week");

  private CsvQuery() {}

  public static void main(String[] args) throws IOException {
    Map<String, long[]> table = readColumns(Path.of(args[0]));
    Circuit.Builder c = Circuit.builder();
    IntWire age = c.input("age", BYTE);
    IntWire education = c.input("education_num", BYTE);
    IntWire hours = c.input("hours_per_week", BYTE);
    BitWire hit = age.ge(40).and(education.ge(13)).and(hours.gt(40));
    Circuit query =
        c.output("rows", hit.count()).output("hours", hit.select(hours, 0).sum()).build();

    try (ClientKey client =
            ClientKey.generate(Parameters.named(args.length > 1 ? args[1] : "gates"));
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

  /** Reads a header and whole numbers, with commas only between cells. */
  private static Map<String, long[]> readColumns(Path path) throws IOException {
    List<List<String>> lines =
        new String(Files.readAllBytes(path), StandardCharsets.UTF_8)
            .replace("\uFEFF", "")
            .lines()
            .filter(line -> !line.isBlank())
            .map(
                line ->
                    Arrays.stream(line.split(",", -1))
                        .map(cell -> cell.replace("\"", "").strip())
                        .toList())
            .toList();
    if (lines.isEmpty() || !lines.get(0).containsAll(COLUMNS)) {
      throw new IllegalArgumentException(path + " needs a header with the columns " + COLUMNS);
    }
    if (lines.stream().anyMatch(cells -> cells.size() != lines.get(0).size())) {
      throw new IllegalArgumentException(path + " has a row with other cells than its header");
    }
    Map<String, long[]> columns = new HashMap<>();
    for (String name : COLUMNS) {
      int index = lines.get(0).indexOf(name);
      columns.put(
          name,
          lines.stream().skip(1).mapToLong(cells -> Long.parseLong(cells.get(index))).toArray());
    }
    return columns;
  }
}
