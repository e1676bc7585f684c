package dev.bootlace.spark;

import dev.bootlace.FormatException;
import dev.bootlace.ServerKey;
import dev.bootlace.internal.CoreAccess;
import dev.bootlace.internal.store.Header;
import dev.bootlace.internal.store.StoredReader;
import java.io.FileNotFoundException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.List;
import java.util.function.LongConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkEnv;
import org.apache.spark.SparkFiles;
import org.slf4j.LoggerFactory;

/** Fetches and verifies a server key, on an executor. */
record KeyLoader(ServerKeyReference reference, Cluster cluster) implements KeyCache.Loader {
  private static final String HADOOP_PREFIX = "spark.hadoop.";

  @Override
  public ServerKey load(LongConsumer reserve) throws IOException {
    MessageDigest digest = ServerKeyReference.newDigest();
    ServerKey key = null;
    try (InputStream in = new DigestInputStream(new Cancellable(open()), digest)) {
      key = StoredReader.read(in, stored -> decode(stored, reserve));
      if (in.read() >= 0) {
        throw StoredReader.damaged("it has bytes after its end");
      }
      String hash = ServerKeyReference.finish(digest);
      if (!hash.equals(reference.sha256())) {
        throw new FormatException(
            "its SHA-256 is " + hash + ", but the reference has " + reference.sha256());
      }
    } catch (IOException e) {
      if (key != null) {
        key.close();
      }
      throw new IOException(
          "cannot load the server key at " + reference.location() + ": " + e.getMessage(), e);
    }
    LoggerFactory.getLogger(KeyLoader.class).info("Loaded {} from {}", key, reference.location());
    cluster.addKeyLoad();
    return key;
  }

  private ServerKey decode(StoredReader in, LongConsumer reserve) throws IOException {
    in.requireKind(Header.Kind.SERVER_KEY);
    if (!in.header().keyId().equals(reference.keyId())) {
      throw new FormatException(
          "its key id is " + in.header().keyId() + ", but the reference has " + reference.keyId());
    }
    reserve.accept(in.parameters().serverKeyMemory());
    return CoreAccess.get().readServerKey(in, Tasks.cpus());
  }

  private InputStream open() throws IOException {
    String location = reference.location();
    if (location.contains("/")) {
      org.apache.hadoop.fs.Path path = hadoopPath(location);
      return path.getFileSystem(hadoopConfiguration()).open(path);
    }
    // Spark 4 looks among the session's own files, and keeps those of --files in the root.
    for (Path file :
        List.of(
            Path.of(SparkFiles.get(location)), Path.of(SparkFiles.getRootDirectory(), location))) {
      if (Files.isRegularFile(file)) {
        return Files.newInputStream(file);
      }
    }
    throw new FileNotFoundException("no file of that name was given to --files");
  }

  /** Hadoop takes text literally, so escapes such as %20 count only if it is given a URI. */
  private static org.apache.hadoop.fs.Path hadoopPath(String location) {
    try {
      URI uri = new URI(location);
      if (uri.isAbsolute() && !uri.isOpaque()) {
        return new org.apache.hadoop.fs.Path(uri);
      }
    } catch (URISyntaxException e) {
      // Then it has such characters as spaces, and means them.
    }
    return new org.apache.hadoop.fs.Path(location);
  }

  private Configuration hadoopConfiguration() {
    if (cluster instanceof ClassicCluster classic) {
      return classic.hadoopConfiguration();
    }
    Configuration configuration = new Configuration();
    for (var setting : SparkEnv.get().conf().getAllWithPrefix(HADOOP_PREFIX)) {
      configuration.set(setting._1(), setting._2());
    }
    return configuration;
  }

  private static final class Cancellable extends FilterInputStream {
    Cancellable(InputStream in) {
      super(in);
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      Tasks.throwIfKilled();
      return super.read(bytes, offset, length);
    }
  }
}
