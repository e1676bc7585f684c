/**
 * Building blocks for researchers: NTTs, RLWE, RGSW, NGS, leveled BFV and scheme switching. Only
 * the last two track noise: with the others, too long a computation gives a wrong result without
 * warning. Polynomials are arrays of residues from 0 to the modulus less one, constant coefficient
 * first.
 */
@NullMarked
package dev.bootlace.lowlevel;

import org.jspecify.annotations.NullMarked;
