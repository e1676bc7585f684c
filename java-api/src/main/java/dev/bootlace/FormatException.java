package dev.bootlace;

import java.io.IOException;

/** A key, ciphertext, circuit or parameter file that is malformed, damaged or of the wrong kind. */
public final class FormatException extends IOException {
  private static final long serialVersionUID = 1;

  public FormatException(String message) {
    super(message);
  }

  public FormatException(String message, Throwable cause) {
    super(message, cause);
  }
}
