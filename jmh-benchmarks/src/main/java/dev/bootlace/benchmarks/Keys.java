package dev.bootlace.benchmarks;

import dev.bootlace.ClientKey;
import dev.bootlace.Evaluator;
import dev.bootlace.Parameters;
import dev.bootlace.ServerKey;

/** A key pair for one trial, which protects nothing and so may be of a paper's set. */
final class Keys implements AutoCloseable {
  final ClientKey client;
  final ServerKey server;

  Keys(String set) {
    this(Variants.named(set));
  }

  Keys(Parameters set) {
    client = ClientKey.generate(set.allowInsecure());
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
