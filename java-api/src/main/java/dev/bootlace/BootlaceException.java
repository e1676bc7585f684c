package dev.bootlace;

/** Work that cannot be done safely or at all, for a reason other than a bad argument or file. */
public final class BootlaceException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public BootlaceException(String message) {
    super(message);
  }

  public BootlaceException(String message, Throwable cause) {
    super(message, cause);
  }
}
