/**
 * Encrypted columns in Spark. {@link dev.bootlace.spark.EncryptedFrames} encrypts and decrypts, and
 * {@link dev.bootlace.spark.SparkEvaluator} computes.
 */
@NullMarked
package dev.bootlace.spark;

import org.jspecify.annotations.NullMarked;
