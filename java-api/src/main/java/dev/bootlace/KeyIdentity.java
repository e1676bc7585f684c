package dev.bootlace;

import dev.bootlace.internal.store.Header;
import dev.bootlace.internal.store.StoredReader;
import java.security.SecureRandom;
import java.util.HexFormat;

/**
 * What every key and ciphertext of one client carries.
 *
 * @param parameters of the client key
 * @param keyId drawn at random, so it says nothing about the secret
 */
record KeyIdentity(Parameters parameters, String keyId) {
  private static final SecureRandom RANDOM = new SecureRandom();

  static KeyIdentity generate(Parameters parameters) {
    byte[] id = new byte[Header.KEY_ID_BYTES];
    RANDOM.nextBytes(id);
    return new KeyIdentity(parameters, HexFormat.of().formatHex(id));
  }

  static KeyIdentity read(StoredReader in, Header.Kind kind) throws FormatException {
    in.requireKind(kind);
    return new KeyIdentity(in.parameters(), in.header().keyId());
  }

  Header header(Header.Kind kind, long payloadBytes) {
    return new Header(kind, parameters.storedJson(), keyId, payloadBytes);
  }

  /** Throws unless a ciphertext, called by this name in the error, belongs to this key. */
  void requireOwns(String name, Encrypted ciphertext) {
    if (!parameters.equals(ciphertext.parameters())) {
      throw new IllegalArgumentException(
          "%s was encrypted with other parameters (%s) than this key's (%s)"
              .formatted(name, ciphertext.parameters(), parameters));
    }
    if (!keyId.equals(ciphertext.keyId())) {
      throw new IllegalArgumentException(
          "%s was encrypted under another client's key: its key id is %s, and this key's is %s"
              .formatted(name, ciphertext.keyId(), keyId));
    }
  }

  @Override
  public String toString() {
    return parameters + ", key " + keyId;
  }
}
