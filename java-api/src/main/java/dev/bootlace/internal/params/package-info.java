/** What follows from parameters: noise, security and sizes. */
@NullMarked
package dev.bootlace.internal.params;

import org.jspecify.annotations.NullMarked;
