package dev.bootlace;

import dev.bootlace.internal.Checks;
import java.io.InvalidObjectException;
import java.io.Serial;
import java.io.Serializable;
import java.math.BigInteger;

/** The width and sign of integers. Signed ones are in two's complement. */
public final class IntType implements Serializable {
  public static final int MAX_WIDTH = 4096;
  private static final long serialVersionUID = 1;

  private final int width;
  private final boolean signed;

  private IntType(int width, boolean signed) {
    Checks.requireRange("the width", width, 1, MAX_WIDTH);
    this.width = width;
    this.signed = signed;
  }

  public static IntType unsigned(int width) {
    return new IntType(width, false);
  }

  public static IntType signed(int width) {
    return new IntType(width, true);
  }

  public int width() {
    return width;
  }

  public boolean isSigned() {
    return signed;
  }

  /** Tells whether a value is in this type's range. */
  public boolean holds(BigInteger value) {
    return signed ? value.bitLength() < width : value.signum() >= 0 && value.bitLength() <= width;
  }

  /** Returns the narrowest type that holds all values of both. */
  IntType union(IntType other) {
    int own = width + (other.signed && !signed ? 1 : 0);
    int theirs = other.width + (signed && !other.signed ? 1 : 0);
    Checks.require(
        Math.max(own, theirs) <= MAX_WIDTH,
        "the width that holds " + this + " and " + other,
        Math.max(own, theirs),
        "at most " + MAX_WIDTH + "; cast one of them");
    return new IntType(Math.max(own, theirs), signed || other.signed);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof IntType that && width == that.width && signed == that.signed;
  }

  @Override
  public int hashCode() {
    return signed ? -width : width;
  }

  /** Returns the name on the command line, such as u8 or i32. */
  @Override
  public String toString() {
    return (signed ? "i" : "u") + width;
  }

  @Serial
  private Object readResolve() throws InvalidObjectException {
    try {
      return new IntType(width, signed);
    } catch (IllegalArgumentException e) {
      throw (InvalidObjectException) new InvalidObjectException(e.getMessage()).initCause(e);
    }
  }
}
