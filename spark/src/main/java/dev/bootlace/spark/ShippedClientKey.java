package dev.bootlace.spark;

import dev.bootlace.ClientKey;
import java.io.ByteArrayInputStream;
import java.io.IOException;

/**
 * Consent to send a client key to the executors, inside the tasks that encrypt or decrypt with it.
 * Whoever controls those machines, their disks or their network can then read all of that client's
 * data, so use it in local mode or on a cluster of your own. The key travels with every job that
 * computes the frame, so write the frame out before another cluster evaluates it. This holds a copy
 * of the secret on the Java heap, which closing the key does not wipe.
 */
public final class ShippedClientKey {
  private final byte[] stored;
  private final String keyId;

  private ShippedClientKey(ClientKey key) {
    stored = Bytes.of(key::writeTo);
    keyId = key.keyId();
  }

  public static ShippedClientKey of(ClientKey key) {
    return new ShippedClientKey(key);
  }

  byte[] stored() {
    return stored;
  }

  String keyId() {
    return keyId;
  }

  /** Opens a stored key until the calling task ends. */
  static ClientKey openInTask(byte[] stored) throws IOException {
    ClientKey key = ClientKey.readFrom(new ByteArrayInputStream(stored));
    Tasks.atEnd(key::close);
    return key;
  }

  @Override
  public String toString() {
    return "ShippedClientKey[key " + keyId + "]";
  }
}
