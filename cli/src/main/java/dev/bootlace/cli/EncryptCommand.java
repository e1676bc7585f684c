package dev.bootlace.cli;

import dev.bootlace.ClientKey;
import dev.bootlace.Encrypted;
import dev.bootlace.IntType;
import dev.bootlace.internal.store.PendingFile;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigInteger;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

@Command(name = "encrypt", description = "Encrypt a file of values as one column.")
final class EncryptCommand extends Subcommand {
  @Option(names = "--key", paramLabel = "FILE", required = true, description = "The client key.")
  private Path key;

  @Option(
      names = "--type",
      paramLabel = "bit|digit|uW|iW",
      required = true,
      converter = TypeName.class,
      description = "Booleans, table inputs, or unsigned or signed integers of W bits.")
  private String type;

  @Option(
      names = "--in",
      paramLabel = "VALUES",
      required = true,
      description = "One integer on each line, decimal or 0x hexadecimal.")
  private Path values;

  @Option(names = "--out", paramLabel = "X.ct", required = true, description = "The ciphertext.")
  private Path output;

  @Override
  void run(PrintWriter out) throws IOException {
    try (ClientKey client = ClientKey.readFrom(key);
        OutputFiles files = new OutputFiles(values)) {
      PendingFile file = files.claim(output);
      file.write(encrypt(client)::writeTo);
      files.commit();
    }
  }

  private Encrypted encrypt(ClientKey client) throws IOException {
    if (type.equals("digit")) {
      return client.encryptDigits(
          ValuesFile.readDigits(
              values, client.parameters().tableBits(), "a digit of " + client.parameters()));
    }
    if (type.equals("bit")) {
      int[] digits = ValuesFile.readDigits(values, 1, "a bit");
      boolean[] bits = new boolean[digits.length];
      for (int row = 0; row < bits.length; row++) {
        bits[row] = digits[row] == 1;
      }
      return client.encryptBits(bits);
    }
    int width = Integer.parseInt(type.substring(1));
    IntType intType = type.startsWith("i") ? IntType.signed(width) : IntType.unsigned(width);
    return client.encrypt(
        intType, ValuesFile.read(values, intType, type).toArray(BigInteger[]::new));
  }

  static final class TypeName implements ITypeConverter<String> {
    @Override
    public String convert(String text) {
      boolean integer =
          text.matches("[ui][1-9][0-9]{0,3}")
              && Integer.parseInt(text.substring(1)) <= IntType.MAX_WIDTH;
      if (!integer && !text.equals("bit") && !text.equals("digit")) {
        throw new TypeConversionException(
            "'"
                + text
                + "' is not bit, digit, uW or iW with a width W from 1 to "
                + IntType.MAX_WIDTH);
      }
      return text;
    }
  }
}
