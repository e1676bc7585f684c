package dev.bootlace;

import dev.bootlace.internal.CoreAccess;
import dev.bootlace.internal.column.Column;
import dev.bootlace.internal.jni.NativeHandle;
import dev.bootlace.internal.params.BfvShape;
import dev.bootlace.internal.params.EngineProfile;

/** This package's side of {@link CoreAccess}. */
final class LowLevelAccess extends CoreAccess {
  private record OwnDigits(KeyIdentity identity) implements Digits {
    @Override
    public Column open(EncryptedDigits digits) {
      identity.requireOwns("the input", digits);
      return digits.columns().get(0);
    }

    @Override
    public EncryptedDigits wrap(Column column) {
      return new EncryptedDigits(identity, column);
    }
  }

  @Override
  public BfvShape shapeOf(BfvParameters parameters) {
    return parameters.shape();
  }

  @Override
  public EngineProfile profileOf(BfvParameters parameters) {
    return parameters.profile();
  }

  @Override
  public NativeHandle handleOf(ClientKey client) {
    return client.handle();
  }

  @Override
  public Digits digitsOf(ClientKey client) {
    return new OwnDigits(client.identity());
  }
}
