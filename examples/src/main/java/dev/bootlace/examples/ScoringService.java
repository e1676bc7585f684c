package dev.bootlace.examples;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.bootlace.BootlaceException;
import dev.bootlace.Circuit;
import dev.bootlace.ClientKey;
import dev.bootlace.EncryptedInts;
import dev.bootlace.Evaluator;
import dev.bootlace.FormatException;
import dev.bootlace.IntType;
import dev.bootlace.IntWire;
import dev.bootlace.Parameters;
import dev.bootlace.ServerKey;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;

/**
 * A service on loopback scores applicants without seeing them, and a client asks it about two.
 * Prints [176, 47].
 */
public final class ScoringService {
  private static final IntType FEATURE = IntType.unsigned(6);
  private static final int MAX_REQUEST_BYTES = 1 << 16;
  private static final int MAX_ROWS = 16;

  private final Evaluator fhe;
  private final Circuit model;

  /** The service holds only the server key. */
  private ScoringService(ServerKey key) {
    fhe = Evaluator.of(key);
    Circuit.Builder c = Circuit.builder();
    IntWire years = c.input("years", FEATURE).cast(IntType.signed(10));
    IntWire missed = c.input("missed", FEATURE).cast(IntType.signed(10));
    model = c.output("score", years.mul(4).sub(missed.mul(5)).add(80)).build();
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    try (ClientKey client = ClientKey.generate(Parameters.named("gates"));
        ServerKey key = client.newServerKey()) {
      InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
      HttpServer server = HttpServer.create(new InetSocketAddress(loopback, 0), 0);
      server.createContext("/score", new ScoringService(key)::answer);
      server.start();
      try {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        client.encrypt(FEATURE, 24, 3).writeTo(body);
        client.encrypt(FEATURE, 0, 9).writeTo(body);
        URI address = URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/score");
        HttpRequest request =
            HttpRequest.newBuilder(address)
                .POST(HttpRequest.BodyPublishers.ofByteArray(body.toByteArray()))
                .build();
        HttpResponse<InputStream> response =
            HttpClient.newBuilder()
                .proxy(HttpClient.Builder.NO_PROXY)
                .build()
                .send(request, HttpResponse.BodyHandlers.ofInputStream());
        System.out.println(
            Arrays.toString(client.decrypt(EncryptedInts.readFrom(response.body()))));
      } finally {
        server.stop(0);
      }
    }
  }

  /** A request is the two columns, one after the other. The response is the column of scores. */
  private void answer(HttpExchange exchange) throws IOException {
    ByteArrayOutputStream response = new ByteArrayOutputStream();
    int status = 200;
    try {
      InputStream in =
          new ByteArrayInputStream(exchange.getRequestBody().readNBytes(MAX_REQUEST_BYTES));
      EncryptedInts years = EncryptedInts.readFrom(in);
      EncryptedInts missed = EncryptedInts.readFrom(in);
      if (Math.max(years.rows(), missed.rows()) > MAX_ROWS) {
        throw new IllegalArgumentException("a request has at most " + MAX_ROWS + " rows");
      }
      fhe.run(model, Map.of("years", years, "missed", missed)).ints("score").writeTo(response);
    } catch (FormatException | IllegalArgumentException | BootlaceException e) {
      status = 400;
      exchange.getResponseHeaders().set("Content-Type", "text/plain; charset=utf-8");
      response.writeBytes(String.valueOf(e.getMessage()).getBytes(StandardCharsets.UTF_8));
    }
    try (exchange) {
      exchange.sendResponseHeaders(status, response.size());
      response.writeTo(exchange.getResponseBody());
    }
  }
}
