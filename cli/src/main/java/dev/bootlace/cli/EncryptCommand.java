package dev.bootlace.cli;

import dev.bootlace.ClientKey;
import dev.bootlace.Encrypted;
import dev.bootlace.EncryptionKey;
import dev.bootlace.IntType;
import dev.bootlace.Parameters;
import dev.bootlace.internal.store.Header;
import dev.bootlace.internal.store.PendingFile;
import dev.bootlace.internal.store.StoredReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.BiFunction;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

@Command(name = "encrypt", description = "Encrypt a file of values as one column.")
final class EncryptCommand extends Subcommand {
  @Option(
      names = "--key",
      paramLabel = "FILE",
      required = true,
      description = "The encryption key, or the client key.")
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
    try (OutputFiles files = new OutputFiles(values)) {
      PendingFile file = files.claim(output);
      file.write(encrypt()::writeTo);
      files.commit();
    }
  }

  private Encrypted encrypt() throws IOException {
    if (Files.isRegularFile(key) && StoredReader.looksLike(key, Header.Kind.ENCRYPTION_KEY)) {
      try (EncryptionKey own = EncryptionKey.readFrom(key)) {
        return encrypt(own.parameters(), own::encryptDigits, own::encryptBits, own::encrypt);
      }
    }
    try (ClientKey own = ClientKey.readFrom(key)) {
      return encrypt(own.parameters(), own::encryptDigits, own::encryptBits, own::encrypt);
    }
  }

  private Encrypted encrypt(
      Parameters parameters,
      Function<int[], Encrypted> ofDigits,
      Function<boolean[], Encrypted> ofBits,
      BiFunction<IntType, BigInteger[], Encrypted> ofInts)
      throws IOException {
    if (type.equals("digit")) {
      return ofDigits.apply(
          ValuesFile.readDigits(values, parameters.tableBits(), "a digit of " + parameters));
    }
    if (type.equals("bit")) {
      int[] digits = ValuesFile.readDigits(values, 1, "a bit");
      boolean[] bits = new boolean[digits.length];
      for (int row = 0; row < bits.length; row++) {
        bits[row] = digits[row] == 1;
      }
      return ofBits.apply(bits);
    }
    int width = Integer.parseInt(type.substring(1));
    IntType intType = type.startsWith("i") ? IntType.signed(width) : IntType.unsigned(width);
    return ofInts.apply(intType, ValuesFile.read(values, intType, type).toArray(BigInteger[]::new));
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
