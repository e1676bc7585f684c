package dev.bootlace;

import dev.bootlace.internal.FreeMemory;
import dev.bootlace.internal.jni.NativeEngine;
import dev.bootlace.internal.jni.NativeHandle;
import dev.bootlace.internal.jni.NativeLoader;
import dev.bootlace.internal.jni.NativeSettings;
import dev.bootlace.internal.store.Header;
import dev.bootlace.internal.store.PendingFile;
import dev.bootlace.internal.store.StoredReader;
import dev.bootlace.internal.store.StoredWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;

/**
 * The public key with which an {@link Evaluator} computes. It cannot decrypt. It lives in native
 * memory, and is safe to share between threads. Closing it lets calls in flight finish.
 */
public final class ServerKey implements AutoCloseable {
  private final KeyIdentity identity;
  private final NativeHandle handle;

  ServerKey(KeyIdentity identity, long address) {
    this.identity = identity;
    handle = new NativeHandle(address, "server key");
  }

  /**
   * Reads a stored key.
   *
   * @throws FormatException if the file is damaged or holds something else
   */
  public static ServerKey readFrom(Path path) throws IOException {
    return StoredReader.read(path, ServerKey::decode);
  }

  /** Reads exactly one key, and leaves the stream open. */
  public static ServerKey readFrom(InputStream stream) throws IOException {
    return StoredReader.read(stream, ServerKey::decode);
  }

  public Parameters parameters() {
    return identity.parameters();
  }

  /** Returns the id of the client key that made this one. */
  public String keyId() {
    return identity.keyId();
  }

  /** Writes the file whole or not at all, replacing any that is there. */
  public void writeTo(Path path) throws IOException {
    PendingFile.replace(path, PendingFile.Access.DEFAULT, this::writeTo);
  }

  /** Writes the same bytes to a stream, and leaves it open. */
  public void writeTo(OutputStream stream) throws IOException {
    Header header =
        identity.header(Header.Kind.SERVER_KEY, parameters().profile().serverKeyBytes());
    handle.run(
        engine ->
            StoredWriter.write(stream, header, out -> NativeEngine.writeEngine(engine, out::put)));
  }

  @Override
  public void close() {
    handle.close();
  }

  @Override
  public String toString() {
    return "ServerKey[" + identity + "]";
  }

  /** A client only makes the key. A server that loads it also needs room for a batch. */
  static void requireMemory(Parameters parameters, boolean toEvaluate) {
    FreeMemory.require(
        "a server key of " + parameters,
        parameters.serverKeyMemory()
            + (toEvaluate ? parameters.profile().batching().workingMemory() : 0));
  }

  KeyIdentity identity() {
    return identity;
  }

  NativeHandle handle() {
    return handle;
  }

  private static ServerKey decode(StoredReader in) throws IOException {
    return decode(in, NativeEngine.defaultThreads());
  }

  static ServerKey decode(StoredReader in, int threads) throws IOException {
    KeyIdentity identity = KeyIdentity.read(in, Header.Kind.SERVER_KEY);
    Parameters parameters = identity.parameters();
    in.requirePayload(parameters.profile().serverKeyBytes());
    requireMemory(parameters, /* toEvaluate= */ true);
    NativeLoader.load();
    NativeSettings settings = parameters.profile().settings();
    return new ServerKey(
        identity,
        NativeEngine.readEngine(
            parameters.engine(),
            settings.names(),
            settings.values(),
            in::get,
            threads,
            NativeEngine.UNTIL_INTERRUPTED));
  }
}
