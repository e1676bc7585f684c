package dev.bootlace.cli;

import dev.bootlace.Bootlace;
import dev.bootlace.BootlaceException;
import dev.bootlace.ClientKey;
import dev.bootlace.EncryptedBits;
import dev.bootlace.Evaluator;
import dev.bootlace.Gate;
import dev.bootlace.Parameters;
import dev.bootlace.ServerKey;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;

@Command(
    name = "demo",
    description = "Add encrypted numbers under real keys, and show the timings.")
final class DemoCommand extends Subcommand {
  private static final int WIDTH = 16;
  private static final int[] SALARIES = {41_250, 38_900, 52_075, 29_999};
  private static final int[] BONUSES = {3_750, 12_345, 800, 1};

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
      List<EncryptedBits> salaries = encrypt(client, SALARIES);
      List<EncryptedBits> bonuses = encrypt(client, BONUSES);
      step(out, "Client: encrypt " + SALARIES.length + " salaries and bonuses");
      Evaluator fhe = Evaluator.of(server);
      List<EncryptedBits> sums = add(fhe, salaries, bonuses);
      step(out, "Server: add them unseen, in " + fhe.bootstraps() + " bootstraps");
      int[] totals = decrypt(client, sums);
      step(out, "Client: decrypt");

      out.println();
      for (int row = 0; row < totals.length; row++) {
        out.printf("%6s + %5s = %s%n", SALARIES[row], BONUSES[row], totals[row]);
        if (totals[row] != SALARIES[row] + BONUSES[row]) {
          throw new BootlaceException("the decrypted sum differs from the sum in the clear");
        }
      }
      out.printf("%nEach result matches the sum in the clear.%n");
    }
  }

  /** A ripple-carry adder. The result has one bit more than its inputs. */
  private static List<EncryptedBits> add(
      Evaluator fhe, List<EncryptedBits> a, List<EncryptedBits> b) {
    List<EncryptedBits> sum = new ArrayList<>(List.of(fhe.gate(Gate.XOR, a.get(0), b.get(0))));
    EncryptedBits carry = fhe.gate(Gate.AND, a.get(0), b.get(0));
    for (int bit = 1; bit < WIDTH; bit++) {
      sum.add(fhe.gate(Gate.XOR3, a.get(bit), b.get(bit), carry));
      carry = fhe.gate(Gate.MAJORITY, a.get(bit), b.get(bit), carry);
    }
    sum.add(carry);
    return sum;
  }

  private static List<EncryptedBits> encrypt(ClientKey client, int[] values) {
    List<EncryptedBits> columns = new ArrayList<>();
    for (int bit = 0; bit < WIDTH; bit++) {
      boolean[] column = new boolean[values.length];
      for (int row = 0; row < values.length; row++) {
        column[row] = (values[row] >> bit & 1) == 1;
      }
      columns.add(client.encryptBits(column));
    }
    return columns;
  }

  private static int[] decrypt(ClientKey client, List<EncryptedBits> columns) {
    int[] values = new int[columns.get(0).rows()];
    for (int bit = columns.size() - 1; bit >= 0; bit--) {
      boolean[] column = client.decrypt(columns.get(bit));
      Arrays.setAll(values, row -> 2 * values[row] + (column[row] ? 1 : 0));
    }
    return values;
  }

  private void step(PrintWriter out, String name) {
    out.printf(Locale.ROOT, "%-46s %7.1f ms%n", name, (System.nanoTime() - lap) / 1e6);
    out.flush();
    lap = System.nanoTime();
  }
}
