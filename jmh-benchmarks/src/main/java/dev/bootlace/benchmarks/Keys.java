package dev.bootlace.benchmarks;

import dev.bootlace.ClientKey;
import dev.bootlace.Evaluator;
import dev.bootlace.Parameters;
import dev.bootlace.ServerKey;

/** A key pair for one trial. */
final class Keys implements AutoCloseable {
  final ClientKey client;
  final ServerKey server;

  Keys(String set) {
    client = ClientKey.generate(Parameters.named(set));
    server = client.newServerKey();
  }

  Evaluator evaluator(int threads) {
    return Evaluator.builder(server).threads(threads).build();
  }

  @Override
  public void close() {
    server.close();
    client.close();
  }
}
