package dev.bootlace.cli;

import static dev.bootlace.internal.text.TextFile.quote;

import dev.bootlace.IntType;
import dev.bootlace.internal.text.TextFile;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A file with one integer on each line, decimal or 0x hexadecimal. */
final class ValuesFile {
  static final int MAX_VALUES = 1 << 24;

  /** Room for the widest type in decimal, and short enough to parse at once. */
  private static final int MAX_CHARACTERS = 2000;

  private static final Pattern INTEGER =
      Pattern.compile("([-+\u2212]?)(?:0[xX]([0-9a-fA-F]+)|([0-9]+))");

  private ValuesFile() {}

  /** Reads at least one value, each in the range of a type that errors call by this name. */
  static List<BigInteger> read(Path path, IntType type, String typeName) throws IOException {
    List<BigInteger> values = new ArrayList<>();
    try (TextFile file = TextFile.open(path)) {
      for (String line = file.nextLine(); line != null; line = file.nextLine()) {
        Matcher match = INTEGER.matcher(line);
        if (!match.matches()) {
          throw file.error(quote(line) + " is not one integer, decimal or 0x hexadecimal");
        }
        if (line.length() > MAX_CHARACTERS || values.size() == MAX_VALUES) {
          throw file.error(
              "past the limit of " + MAX_VALUES + " values of " + MAX_CHARACTERS + " characters");
        }
        BigInteger size =
            match.group(2) == null
                ? new BigInteger(match.group(3))
                : new BigInteger(match.group(2), 16);
        BigInteger value =
            match.group(1).isEmpty() || match.group(1).equals("+") ? size : size.negate();
        if (!type.holds(value)) {
          throw file.error(quote(line) + " is out of range for " + typeName + ", " + range(type));
        }
        values.add(value);
      }
      if (values.isEmpty()) {
        throw file.fileError("it is empty, but must have one integer on each line");
      }
    }
    return values;
  }

  static int[] readDigits(Path path, int bits, String typeName) throws IOException {
    return read(path, IntType.unsigned(bits), typeName).stream()
        .mapToInt(BigInteger::intValueExact)
        .toArray();
  }

  private static String range(IntType type) {
    int bits = type.width() - (type.isSigned() ? 1 : 0);
    if (bits > Integer.SIZE) {
      return (type.isSigned() ? "-2^" + bits : "0") + " to 2^" + bits + " - 1";
    }
    return (type.isSigned() ? -(1L << bits) : 0) + " to " + ((1L << bits) - 1);
  }
}
