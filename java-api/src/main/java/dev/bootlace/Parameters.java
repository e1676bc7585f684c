package dev.bootlace;

import static dev.bootlace.internal.text.TextFile.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bootlace.internal.Checks;
import dev.bootlace.internal.Resources;
import dev.bootlace.internal.params.EngineProfile;
import dev.bootlace.internal.params.Security;
import dev.bootlace.internal.store.Header;
import dev.bootlace.internal.store.PendingFile;
import dev.bootlace.internal.text.Json;
import dev.bootlace.internal.text.JsonObject;
import dev.bootlace.internal.text.TextFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A valid parameter set, with its security, failure probability and sizes. Immutable. Two sets are
 * equal if their values are, whatever they are called.
 */
public abstract sealed class Parameters
    permits AdaptiveParameters, BfvParameters, GswParameters, NtruParameters, RgswParameters {
  static final String CUSTOM = "custom";
  private static final List<String> NAMES =
      List.of(
          "gates",
          "lut4",
          "batch-gates",
          "batch-lut8",
          "batch-lut9",
          "batch-lut12",
          "adaptive",
          "ntru-gates",
          "amortized-lut7",
          "paper-final-original",
          "paper-final-beta2",
          "paper-final-beta3",
          "paper-final-beta4",
          "paper-gpl23-3-primes",
          "paper-gpl23-4-primes",
          "paper-gpl23-single",
          "paper-lll24-b-1024-36",
          "paper-lll24-t-1024-36",
          "paper-lll24-b-1024-27",
          "paper-lll24-t-1024-27",
          "paper-lll24-b-2048-50",
          "paper-lll24-t-2048-50",
          "paper-lw23-gates",
          "paper-lw23-lut9",
          "paper-lw23-lut12",
          "toy-rgsw",
          "toy-ntru",
          "toy-batch",
          "toy-amortized");
  private static final List<String> ENGINES =
      List.of(
          RgswParameters.ENGINE,
          NtruParameters.ENGINE,
          BfvParameters.ENGINE,
          GswParameters.ENGINE,
          AdaptiveParameters.ENGINE);
  private static final Map<String, Parameters> NAMED = new ConcurrentHashMap<>();
  private static final int MAX_JSON_CHARACTERS = 1 << 16;
  private static final int MAX_NAME_CHARACTERS = 100;
  private static final int MAX_LOG2_FAILURE = -64;

  /** Fields that describe a set. A file may have them, and they never affect it. */
  private static final List<String> DESCRIPTIVE =
      List.of(
          "security_bits", "log2_failure", "server_key_bytes", "server_key_memory", "estimates");

  private final String givenName;
  private final boolean insecureAllowed;

  Parameters(String name, boolean insecureAllowed) {
    Checks.require(
        !name.isBlank()
            && name.length() <= MAX_NAME_CHARACTERS
            && name.equals(TextFile.printable(name)),
        "name",
        quote(name),
        "from 1 to " + MAX_NAME_CHARACTERS + " printable characters");
    givenName = name;
    this.insecureAllowed = insecureAllowed;
  }

  /** Returns the names of the sets that ship with the library. */
  public static List<String> names() {
    return NAMES;
  }

  /** Returns one of the sets in {@link #names}; {@code gates} is the usual choice. */
  public static Parameters named(String name) {
    Checks.require(NAMES.contains(name), "the parameter set", quote(name), "one of " + NAMES);
    return NAMED.computeIfAbsent(name, key -> fromJson(Resources.text("params/" + key + ".json")));
  }

  /**
   * Reads a set as {@link #toJson} gives it, from a file of at most 65,536 characters.
   *
   * @throws FormatException if the file is malformed or the set is invalid
   */
  public static Parameters readJson(Path path) throws IOException {
    String text = TextFile.readAll(path, MAX_JSON_CHARACTERS);
    try {
      return fromJson(text);
    } catch (IllegalArgumentException e) {
      throw new FormatException(path + ": " + e.getMessage(), e);
    }
  }

  /**
   * Parses a set as {@link #toJson} gives it.
   *
   * @throws IllegalArgumentException if the text is malformed or the set is invalid
   */
  public static Parameters fromJson(String text) {
    Checks.requireRange("the length of the JSON", text.length(), 0, MAX_JSON_CHARACTERS + 1);
    JsonObject json = JsonObject.parse(text.startsWith("\uFEFF") ? text.substring(1) : text);
    json.discard(DESCRIPTIVE);
    if (json.has("allow_insecure")) {
      throw new IllegalArgumentException(
          "no file can set allow_insecure; call allowInsecure() or pass --allow-insecure");
    }
    String name = json.has("name") ? json.takeString("name") : CUSTOM;
    String engine = json.takeString("engine");
    Checks.require(ENGINES.contains(engine), "engine", quote(engine), "one of " + ENGINES);
    Parameters parameters =
        switch (engine) {
          case NtruParameters.ENGINE -> NtruParameters.fromJson(name, json);
          case GswParameters.ENGINE -> GswParameters.fromJson(name, json);
          case BfvParameters.ENGINE -> BfvParameters.fromJson(name, json);
          case AdaptiveParameters.ENGINE -> AdaptiveParameters.fromJson(name, json);
          default -> RgswParameters.fromJson(name, json);
        };
    json.finish();
    return parameters;
  }

  /** Returns the name. A set that has a shipped set's name but other values is called custom. */
  public final String name() {
    return NAMES.contains(givenName) && !equals(named(givenName)) ? CUSTOM : givenName;
  }

  /**
   * Returns the bootstrapping engine: {@code rgsw}, {@code ntru}, {@code bfv}, {@code gsw} or
   * {@code adaptive}.
   */
  public abstract String engine();

  /** Returns the width of a digit and of a lookup table. Every set also takes gates. */
  public abstract int tableBits();

  /** Returns how many values one bootstrap takes for the price of one. */
  public final int batchSize() {
    return profile().batching().slots();
  }

  /**
   * Returns the classical security of the weakest instance that keys and ciphertexts expose. It is
   * 0 for a set outside the range of the estimates.
   */
  public final int securityBits() {
    return profile().securityBits();
  }

  /** Returns log2 of the chance that one bootstrap is wrong, at the noisiest input allowed. */
  public final double log2Failure() {
    return profile().noise().log2Failure();
  }

  /** Tells whether the set has 128 bits of security and fails at most once in 2^64 bootstraps. */
  public final boolean isSecure() {
    return securityBits() >= Security.REQUIRED_BITS && log2Failure() <= MAX_LOG2_FAILURE;
  }

  /** Returns the size of a stored server key. */
  public final long serverKeyBytes() {
    return storedBytes(profile().serverKeyBytes());
  }

  /** Returns the native memory of a loaded server key. The scalar kernel may take twice this. */
  public final long serverKeyMemory() {
    return profile().serverKeyMemory();
  }

  /** Returns the same set, for which keys can be made even if it is not secure. Never stored. */
  public abstract Parameters allowInsecure();

  /**
   * Makes the check with which key generation starts.
   *
   * @throws IllegalArgumentException unless the set is secure or came from {@link #allowInsecure}
   */
  final void requireUsable() {
    if (insecureAllowed || isSecure()) {
      return;
    }
    String reason =
        securityBits() >= Security.REQUIRED_BITS
            ? String.format(
                Locale.ROOT,
                "a bootstrap fails with probability 2^%.1f, above 2^-64",
                log2Failure())
            : securityBits() == 0
                ? "it lies outside the range in which 128 bits of security are estimated"
                : "it has about " + securityBits() + " bits of security, below 128";
    throw new IllegalArgumentException(
        "the parameter set "
            + name()
            + " is insecure: "
            + reason
            + "; for experiments only, call allowInsecure() or pass --allow-insecure");
  }

  /** Returns the values and the figures that follow from them. Reading ignores those figures. */
  public final String toJson() {
    Map<String, Object> fields = definition();
    fields.put("security_bits", securityBits());
    fields.put("log2_failure", Math.ceil(log2Failure() * 10) / 10 + 0.0);
    fields.put("server_key_bytes", serverKeyBytes());
    fields.put("server_key_memory", serverKeyMemory());
    return Json.pretty(fields);
  }

  public final void writeJson(Path path) throws IOException {
    byte[] text = (toJson() + "\n").getBytes(UTF_8);
    PendingFile.replace(path, PendingFile.Access.DEFAULT, out -> out.write(text));
  }

  /** Returns the engine's own fields, in their stored order. */
  abstract Map<String, Object> values();

  abstract EngineProfile profile();

  /** Returns the set as a stored header holds it. */
  final String storedJson() {
    return Json.compact(definition());
  }

  final long storedBytes(long payloadBytes) {
    return Header.fileBytes(storedJson().getBytes(UTF_8).length, payloadBytes);
  }

  private Map<String, Object> definition() {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("name", name());
    fields.put("engine", engine());
    fields.putAll(values());
    return fields;
  }

  @Override
  public final boolean equals(Object other) {
    return this == other
        || (other instanceof Parameters that
            && engine().equals(that.engine())
            && values().equals(that.values()));
  }

  @Override
  public final int hashCode() {
    return values().hashCode();
  }

  @Override
  public final String toString() {
    return name();
  }
}
