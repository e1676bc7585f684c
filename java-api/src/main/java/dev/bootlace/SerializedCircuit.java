package dev.bootlace;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serial;
import java.io.Serializable;

/**
 * Stands in for a circuit in Java serialization, which so holds the stored format and passes its
 * checks. Streams name this class, so it can never be renamed.
 */
final class SerializedCircuit implements Serializable {
  private static final long serialVersionUID = 1;

  private transient Circuit value;

  SerializedCircuit(Circuit value) {
    this.value = value;
  }

  @Serial
  private void writeObject(ObjectOutputStream out) throws IOException {
    out.defaultWriteObject();
    value.writeTo(out);
  }

  @Serial
  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    value = Circuit.readFrom(in);
  }

  @Serial
  private Object readResolve() {
    return value;
  }
}
