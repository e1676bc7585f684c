package dev.bootlace.internal.jni;

/** The native core's kernel and memory, and the calls of Linux that Java lacks. */
public final class NativeSystem {
  private NativeSystem() {}

  public static native String kernel();

  /** Returns all that this CPU and build have, each followed by a space. */
  public static native String kernels();

  public static native long liveBytes();

  public static native long byteLimit();

  public static native void limitBytes(long most);

  /** Returns the descriptor of a file with no name, or -1. Paths are in the system's encoding. */
  public static native int openUnnamed(byte[] folder, int mode);

  /** Gives such a file a name, unless that is taken. */
  public static native boolean link(int descriptor, byte[] path);

  public static native void close(int descriptor);
}
