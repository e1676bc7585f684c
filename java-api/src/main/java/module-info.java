/** Fully homomorphic encryption for the JVM. */
module dev.bootlace {
  requires com.fasterxml.jackson.core;
  requires static org.jspecify;

  exports dev.bootlace;
  exports dev.bootlace.lowlevel;
}
