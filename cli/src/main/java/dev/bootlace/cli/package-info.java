/** The command line. */
@NullMarked
package dev.bootlace.cli;

import org.jspecify.annotations.NullMarked;
