package dev.bootlace.cli;

import dev.bootlace.IntType;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;

/** Lets the fuzzer read values without the cost of a whole command. */
public final class ValuesFileAccess {
  private ValuesFileAccess() {}

  public static List<BigInteger> read(Path file, IntType type) throws IOException {
    return ValuesFile.read(file, type, type.toString());
  }
}
