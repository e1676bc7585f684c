package dev.bootlace.internal.jni;

import java.util.ArrayList;
import java.util.List;

/** Parameters as the native core takes them: named whole numbers. A repeated name is a list. */
public final class NativeSettings {
  private final List<String> names = new ArrayList<>();
  private final List<Long> values = new ArrayList<>();

  public NativeSettings add(String name, long... numbers) {
    for (long number : numbers) {
      names.add(name);
      values.add(number);
    }
    return this;
  }

  public NativeSettings addAll(String prefix, NativeSettings others) {
    others.names.forEach(name -> names.add(prefix + name));
    values.addAll(others.values);
    return this;
  }

  public String[] names() {
    return names.toArray(String[]::new);
  }

  public long[] values() {
    return values.stream().mapToLong(Long::longValue).toArray();
  }
}
