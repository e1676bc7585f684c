/**
 * Building blocks for researchers: NTTs, RLWE and RGSW. Nothing here tracks noise, so too long a
 * computation gives a wrong result without warning. Polynomials are arrays of residues from 0 to
 * the modulus less one, constant coefficient first.
 */
@NullMarked
package dev.bootlace.lowlevel;

import org.jspecify.annotations.NullMarked;
