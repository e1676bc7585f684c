package dev.bootlace;

import dev.bootlace.internal.CoreAccess;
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
import java.util.function.Function;

/** This package's side of {@link CoreAccess}. */
final class InternalAccess extends CoreAccess {
  static {
    install(new InternalAccess());
  }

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
  public void requireUsable(Parameters parameters) {
    parameters.requireUsable();
  }

  @Override
  public BfvShape shapeOf(BfvParameters parameters) {
    return parameters.shape();
  }

  @Override
  public EngineProfile profileOf(Parameters parameters) {
    return parameters.profile();
  }

  @Override
  public boolean isPacked(RgswParameters parameters) {
    return parameters.externalProduct().shape().secondLane() != null;
  }

  @Override
  public NativeHandle handleOf(ClientKey client) {
    return client.handle();
  }

  @Override
  public NativeHandle handleOf(ServerKey server) {
    return server.handle();
  }

  @Override
  public GswModel modelOf(GswParameters parameters) {
    return parameters.model();
  }

  @Override
  public Digits digitsOf(ClientKey client) {
    return new OwnDigits(client.identity());
  }

  @Override
  public Expression expressionOf(Circuit circuit) {
    return circuit.expression();
  }

  @Override
  public Circuit circuitOf(Expression expression) {
    return new Circuit(expression);
  }

  @Override
  public List<Column> columnsOf(ServerKey key, EncryptedInts values) {
    key.identity().requireOwns("the input", values);
    return values.columns();
  }

  @Override
  public EncryptedInts intsOf(ServerKey key, IntType type, List<Column> digits) {
    return new EncryptedInts(key.identity(), type, digits);
  }

  @Override
  public <T> T withBootstrapper(Evaluator evaluator, Function<Bootstrapper, T> work) {
    return evaluator.withBootstrapper(0, work);
  }

  @Override
  public long nativeNanos(Evaluator evaluator) {
    return evaluator.nativeNanos();
  }

  @Override
  public Plan plan(Parameters parameters, Circuit circuit, int rows, int threads) {
    return new Plan(circuit, rows, parameters, threads);
  }

  @Override
  public ServerKey readServerKey(StoredReader in, int threads) throws IOException {
    return ServerKey.decode(in, threads);
  }
}
