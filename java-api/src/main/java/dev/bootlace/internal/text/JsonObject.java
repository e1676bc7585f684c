package dev.bootlace.internal.text;

import static dev.bootlace.internal.text.TextFile.quote;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.bootlace.internal.Checks;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * A JSON object whose fields are taken one by one, so that any left over can be refused: a misspelt
 * field must not fall back on a default. Every problem is an IllegalArgumentException.
 */
public final class JsonObject {
  private static final int MAX_DEPTH = 4;

  private final String prefix;
  private final Map<String, Object> fields = new LinkedHashMap<>();

  private JsonObject(String prefix, JsonParser in, int depth) throws IOException {
    this.prefix = prefix;
    if (depth > MAX_DEPTH) {
      throw new IllegalArgumentException("objects are nested more than " + MAX_DEPTH + " deep");
    }
    while (in.nextToken() == JsonToken.FIELD_NAME) {
      String name = in.currentName();
      Object value =
          switch (in.nextToken()) {
            case START_OBJECT -> new JsonObject(prefix + name + ".", in, depth + 1);
            case VALUE_STRING -> in.getText();
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> in.getDecimalValue();
            case VALUE_TRUE, VALUE_FALSE -> in.getBooleanValue();
            case START_ARRAY -> readList(in);
            default -> new Other(in.getText());
          };
      if (fields.put(name, value) != null) {
        throw new IllegalArgumentException("the field " + quote(prefix + name) + " appears twice");
      }
    }
  }

  /** Only lists of numbers are kept. */
  private static Object readList(JsonParser in) throws IOException {
    List<BigDecimal> numbers = new ArrayList<>();
    boolean numeric = true;
    while (in.nextToken() != JsonToken.END_ARRAY) {
      if (in.currentToken().isNumeric()) {
        numbers.add(in.getDecimalValue());
      } else {
        numeric = false;
        in.skipChildren();
      }
    }
    return numeric ? new Numbers(numbers) : new Other("a list that holds more than numbers");
  }

  public static JsonObject parse(String text) {
    try (JsonParser in = Json.FACTORY.createParser(text)) {
      if (in.nextToken() != JsonToken.START_OBJECT) {
        throw new IllegalArgumentException("expected one JSON object");
      }
      JsonObject object = new JsonObject("", in, 1);
      if (in.nextToken() != null) {
        throw new IllegalArgumentException("expected one JSON object, but more follows it");
      }
      return object;
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      String problem =
          e.getOriginalMessage()
              .replaceFirst(
                  "(?s)\\s*(\\([^(]*\\[Source|: enable `|\\(not recognized as one|, from `).*", "");
      throw new IllegalArgumentException(
          (at == null ? "" : "line " + at.getLineNr() + ": ") + "not valid JSON: " + problem, e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public boolean has(String name) {
    return fields.containsKey(name);
  }

  public String takeString(String name) {
    return take(name, String.class, "a string");
  }

  public boolean takeBoolean(String name) {
    return take(name, Boolean.class, "true or false");
  }

  public JsonObject takeObject(String name) {
    return take(name, JsonObject.class, "an object");
  }

  public double takeDouble(String name) {
    return take(name, BigDecimal.class, "a number").doubleValue();
  }

  public long takeLong(String name) {
    return whole(name, take(name, BigDecimal.class, "a whole number"));
  }

  public long[] takeLongs(String name) {
    return take(name, Numbers.class, "a list of whole numbers").values().stream()
        .mapToLong(number -> whole(name, number))
        .toArray();
  }

  private long whole(String name, BigDecimal number) {
    try {
      return number.longValueExact();
    } catch (ArithmeticException e) {
      throw new IllegalArgumentException(
          prefix + name + " is " + number + " but must be a whole number below 2^63", e);
    }
  }

  public int takeInt(String name) {
    long number = takeLong(name);
    Checks.require(number == (int) number, prefix + name, number, "a whole number below 2^31");
    return (int) number;
  }

  /** Takes a constant, named as {@link #spell} does. */
  public <E extends Enum<E>> E takeEnum(String name, Class<E> type) {
    String text = takeString(name);
    E[] constants = type.getEnumConstants();
    List<String> spellings = Arrays.stream(constants).map(JsonObject::spell).toList();
    int index = spellings.indexOf(text.strip().toLowerCase(Locale.ROOT));
    Checks.require(index >= 0, prefix + name, quote(text), "one of " + spellings);
    return constants[index];
  }

  public static String spell(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  public void discard(List<String> names) {
    names.forEach(fields::remove);
  }

  /** Refuses any field that was neither taken nor discarded. */
  public void finish() {
    if (!fields.isEmpty()) {
      throw new IllegalArgumentException(
          "unknown field " + quote(prefix + fields.keySet().iterator().next()));
    }
  }

  private <T> T take(String name, Class<T> type, String expected) {
    Object value = fields.remove(name);
    if (value == null) {
      throw new IllegalArgumentException("the field " + prefix + name + " is missing");
    }
    Object shown = value instanceof String text ? quote(text) : value;
    Checks.require(type.isInstance(value), prefix + name, shown, expected);
    return type.cast(value);
  }

  @Override
  public String toString() {
    return "an object";
  }

  private record Numbers(List<BigDecimal> values) {
    @Override
    public String toString() {
      return "a list";
    }
  }

  /** A value of a kind that no field takes. */
  private record Other(String description) {
    @Override
    public String toString() {
      return description;
    }
  }
}
