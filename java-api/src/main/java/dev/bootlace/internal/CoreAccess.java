package dev.bootlace.internal;

import dev.bootlace.BfvParameters;
import dev.bootlace.Circuit;
import dev.bootlace.ClientKey;
import dev.bootlace.EncryptedDigits;
import dev.bootlace.EncryptedInts;
import dev.bootlace.Evaluator;
import dev.bootlace.GswParameters;
import dev.bootlace.IntType;
import dev.bootlace.Parameters;
import dev.bootlace.Plan;
import dev.bootlace.RgswParameters;
import dev.bootlace.ServerKey;
import dev.bootlace.internal.circuit.Bootstrapper;
import dev.bootlace.internal.column.Column;
import dev.bootlace.internal.expression.Expression;
import dev.bootlace.internal.jni.NativeHandle;
import dev.bootlace.internal.params.BfvShape;
import dev.bootlace.internal.params.EngineProfile;
import dev.bootlace.internal.params.GswModel;
import dev.bootlace.internal.store.StoredReader;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the low-level API and the Spark module need of dev.bootlace without it being public. */
public abstract class CoreAccess {
  private static volatile @Nullable CoreAccess instance;

  /** Between one client's digits and their columns. It holds no secret. */
  public interface Digits {
    /** Throws unless they are that client's. */
    Column open(EncryptedDigits digits);

    EncryptedDigits wrap(Column column);
  }

  public static CoreAccess get() {
    if (instance == null) {
      try {
        Class.forName("dev.bootlace.InternalAccess"); // Installs itself.
      } catch (ClassNotFoundException e) {
        throw new LinkageError("the Bootlace jar is incomplete", e);
      }
    }
    return Objects.requireNonNull(instance);
  }

  public static void install(CoreAccess access) {
    instance = access;
  }

  /** Makes the check with which key generation starts. */
  public abstract void requireUsable(Parameters parameters);

  public abstract BfvShape shapeOf(BfvParameters parameters);

  public abstract EngineProfile profileOf(Parameters parameters);

  public abstract boolean isPacked(RgswParameters parameters);

  public abstract NativeHandle handleOf(ClientKey client);

  public abstract NativeHandle handleOf(ServerKey server);

  public abstract GswModel modelOf(GswParameters parameters);

  public abstract Digits digitsOf(ClientKey client);

  public abstract Expression expressionOf(Circuit circuit);

  public abstract Circuit circuitOf(Expression expression);

  /** Returns the digits, the lowest first. Throws unless they belong to the key. */
  public abstract List<Column> columnsOf(ServerKey key, EncryptedInts values);

  public abstract EncryptedInts intsOf(ServerKey key, IntType type, List<Column> digits);

  /** Lends work the evaluator's engine, and counts what it bootstraps. */
  public abstract <T> T withBootstrapper(Evaluator evaluator, Function<Bootstrapper, T> work);

  /** Returns the time that the evaluator's callers have spent in native bootstrapping. */
  public abstract long nativeNanos(Evaluator evaluator);

  public abstract Plan plan(Parameters parameters, Circuit circuit, int rows, int threads);

  public abstract ServerKey readServerKey(StoredReader in, int threads) throws IOException;
}
