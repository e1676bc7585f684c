package dev.bootlace.cli;

import dev.bootlace.BitWire;
import dev.bootlace.Bootlace;
import dev.bootlace.BootlaceException;
import dev.bootlace.Circuit;
import dev.bootlace.ClientKey;
import dev.bootlace.Encrypted;
import dev.bootlace.Evaluator;
import dev.bootlace.IntType;
import dev.bootlace.IntWire;
import dev.bootlace.Parameters;
import dev.bootlace.Results;
import dev.bootlace.ServerKey;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;

@Command(
    name = "demo",
    description = "Query encrypted columns under real keys, and show the timings.")
final class DemoCommand extends Subcommand {
  private static final IntType BYTE = IntType.unsigned(8);
  private static final long[] AGES = {52, 23, 41, 67, 40, 35, 58, 44};
  private static final long[] HOURS = {45, 60, 40, 12, 50, 38, 55, 41};

  private long lap;

  @Override
  void run(PrintWriter out) {
    Parameters parameters = Parameters.named("gates");
    out.printf(
        "Bootlace %s, %s kernel, %s threads%nParameters: gates, with %s-bit security%n%n",
        Bootlace.version(), Bootlace.kernel(), Bootlace.threads(), parameters.securityBits());
    lap = System.nanoTime();
    try (ClientKey client = ClientKey.generate(parameters);
        ServerKey server = client.newServerKey()) {
      step(out, "Client: generate keys");
      Map<String, Encrypted> columns =
          Map.of("age", client.encrypt(BYTE, AGES), "hours", client.encrypt(BYTE, HOURS));
      step(out, "Client: encrypt " + AGES.length + " ages and weekly hours");
      Evaluator fhe = Evaluator.of(server);
      Results results = fhe.run(query(), columns);
      step(out, "Server: query them unseen, in " + fhe.bootstraps() + " bootstraps");
      long count = client.decrypt(results.ints("count"))[0];
      long overtime = client.decrypt(results.ints("overtime"))[0];
      step(out, "Client: decrypt");

      out.printf("%nage   %s%nhours %s%n%n", Arrays.toString(AGES), Arrays.toString(HOURS));
      out.printf(
          "Where age >= 40 and hours > 40: %s rows, with %s hours of overtime.%n", count, overtime);
      LongSummaryStatistics clear =
          IntStream.range(0, AGES.length)
              .filter(row -> AGES[row] >= 40 && HOURS[row] > 40)
              .mapToLong(row -> HOURS[row] - 40)
              .summaryStatistics();
      if (count != clear.getCount() || overtime != clear.getSum()) {
        throw new BootlaceException("the decrypted result differs from the query in the clear");
      }
      out.printf("That matches the query in the clear.%n");
    }
  }

  private static Circuit query() {
    Circuit.Builder c = Circuit.builder();
    IntWire age = c.input("age", BYTE);
    IntWire hours = c.input("hours", BYTE);
    BitWire hit = age.ge(40).and(hours.gt(40));
    return c.output("count", hit.count())
        .output("overtime", hit.select(hours.sub(40), 0).sum())
        .build();
  }

  private void step(PrintWriter out, String name) {
    out.printf(Locale.ROOT, "%-46s %7.1f ms%n", name, (System.nanoTime() - lap) / 1e6);
    out.flush();
    lap = System.nanoTime();
  }
}
