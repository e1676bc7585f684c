package dev.bootlace;

import static dev.bootlace.internal.text.TextFile.quote;

import dev.bootlace.internal.Checks;
import java.util.Collections;
import java.util.Map;
import java.util.Set;

/** The outputs of one run of a circuit, by name. Immutable. */
public final class Results {
  private final Map<String, EncryptedInts> outputs;

  Results(Map<String, EncryptedInts> outputs) {
    this.outputs = Collections.unmodifiableMap(outputs);
  }

  /** Returns the names, in the circuit's order. */
  public Set<String> names() {
    return outputs.keySet();
  }

  public EncryptedInts ints(String name) {
    EncryptedInts output = outputs.get(name);
    if (output == null) {
      throw new IllegalArgumentException("there is no output " + quote(name) + ", only " + names());
    }
    return output;
  }

  /** Returns an output that is one bit wide. */
  public EncryptedBits bits(String name) {
    EncryptedInts output = ints(name);
    Checks.require(
        output.type().width() == 1, "the type of output " + name, output.type(), "one bit");
    return new EncryptedBits(output.identity(), output.columns().get(0));
  }

  @Override
  public String toString() {
    return "Results" + outputs;
  }
}
