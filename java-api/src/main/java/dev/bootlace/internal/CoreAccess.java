package dev.bootlace.internal;

import dev.bootlace.BfvParameters;
import dev.bootlace.ClientKey;
import dev.bootlace.EncryptedDigits;
import dev.bootlace.internal.column.Column;
import dev.bootlace.internal.jni.NativeHandle;
import dev.bootlace.internal.params.BfvShape;
import dev.bootlace.internal.params.EngineProfile;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What dev.bootlace.lowlevel needs of dev.bootlace without it being public. BfvParameters installs
 * it on loading, and every caller holds one of those.
 */
public abstract class CoreAccess {
  private static volatile @Nullable CoreAccess instance;

  /** Between one client's digits and their columns. It holds no secret. */
  public interface Digits {
    /** Throws unless they are that client's. */
    Column open(EncryptedDigits digits);

    EncryptedDigits wrap(Column column);
  }

  public static CoreAccess get() {
    return Objects.requireNonNull(instance);
  }

  public static void install(CoreAccess access) {
    instance = access;
  }

  public abstract BfvShape shapeOf(BfvParameters parameters);

  public abstract EngineProfile profileOf(BfvParameters parameters);

  public abstract NativeHandle handleOf(ClientKey client);

  public abstract Digits digitsOf(ClientKey client);
}
