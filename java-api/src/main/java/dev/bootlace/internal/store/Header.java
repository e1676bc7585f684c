package dev.bootlace.internal.store;

/**
 * What every stored file says about itself.
 *
 * @param kind of the payload
 * @param parameters the set's definition, as JSON
 * @param keyId 32 hexadecimal digits
 * @param payloadBytes not counting checksums
 */
public record Header(Kind kind, String parameters, String keyId, long payloadBytes) {
  public static final int VERSION = 1;
  public static final int KEY_ID_BYTES = 16;
  static final String MAGIC = "BOOTLACE";
  static final int MAX_PARAMETER_BYTES = 1 << 14;
  static final int CHUNK_BYTES = 1 << 16;
  static final long MAX_PAYLOAD_BYTES = 1L << 56;

  /** Magic, version, kind and the length of the parameters. */
  static final int PREFIX_BYTES = 16;

  /** What a file holds. */
  public enum Kind {
    CLIENT_KEY(1, "client key"),
    SERVER_KEY(2, "server key"),
    CIPHERTEXT(3, "ciphertext"),
    ENCRYPTION_KEY(4, "encryption key"),
    CIRCUIT(5, "circuit");

    final int code;
    private final String description;

    Kind(int code, String description) {
      this.code = code;
      this.description = description;
    }

    /** Returns the description after its article. */
    String indefinite() {
      return (this == ENCRYPTION_KEY ? "an " : "a ") + description;
    }

    @Override
    public String toString() {
      return description;
    }
  }

  /** Returns the size of a whole file, with header and checksums. */
  public static long fileBytes(int parameterBytes, long payloadBytes) {
    long chunks = (payloadBytes + CHUNK_BYTES - 1) / CHUNK_BYTES;
    return PREFIX_BYTES
        + parameterBytes
        + KEY_ID_BYTES
        + Long.BYTES
        + payloadBytes
        + (1 + chunks) * Integer.BYTES;
  }
}
