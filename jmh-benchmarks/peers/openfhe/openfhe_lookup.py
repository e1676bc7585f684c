"""Times OpenFHE's batched CKKS table lookup on one thread: openfhe_lookup.py BITS [ITERATIONS].

Needs the same wheel as openfhe_gate.py, and about 11 GB of memory. Prints one JSON line, in which
`median_ms` is the time for each of `values` values. Only EvalFBT is timed, without the conversions
around it. The ring is the smallest that OpenFHE rates at 128 bits. An encapsulated sparse secret
saves a level over a plain one, which keeps 9 bits at degree 65536. Every result is decrypted and
checked.
"""

import argparse
import json
import os
import random
import time
from importlib.metadata import version
from statistics import median

os.environ["OMP_NUM_THREADS"] = "1"  # read when the library loads
import openfhe  # noqa: E402

Rlwe = openfhe.SchemeletRLWEMP
FRESH_MODULUS = 1 << 60
LEVEL_BUDGET = [3, 3]
ORDER = 1
SECRET = openfhe.SPARSE_ENCAPSULATED
# By table width: the bits of each prime, and the factor that keeps coefficients below one.
SCALES = {8: (47, 32), 9: (48, 45)}


def new_context(depth: int, prime_bits: int) -> openfhe.CryptoContext:
    parameters = openfhe.CCParamsCKKSRNS()
    parameters.SetSecurityLevel(openfhe.HEStd_128_classic)
    parameters.SetSecretKeyDist(SECRET)
    parameters.SetScalingTechnique(openfhe.FIXEDMANUAL)
    parameters.SetScalingModSize(prime_bits)
    parameters.SetFirstModSize(prime_bits)
    parameters.SetNumLargeDigits(3)
    parameters.SetMultiplicativeDepth(depth)
    context = openfhe.GenCryptoContext(parameters)
    for name in ("PKE", "KEYSWITCH", "LEVELEDSHE", "ADVANCEDSHE", "FHE"):
        context.Enable(getattr(openfhe.PKESchemeFeature, name))
    return context


def measure(bits: int, iterations: int) -> dict[str, object]:
    size = 1 << bits
    prime_bits, scale = SCALES[bits]
    modulus = 1 << prime_bits
    draw = random.Random(1)
    table = [draw.randrange(size) for _ in range(size)]
    series = openfhe.GetHermiteTrigCoefficients(lambda x: table[x % size], size, ORDER, scale)
    depth = openfhe.CryptoContext.GetFBTDepth(LEVEL_BUDGET, series, size, ORDER, SECRET)
    context = new_context(depth, prime_bits)
    count = context.GetRingDimension()
    slots = count // 2

    keys = context.KeyGen()
    context.EvalFBTSetup(series, slots, size, size, modulus, keys.publicKey, [0, 0], LEVEL_BUDGET)
    context.EvalBootstrapKeyGen(keys.secretKey, slots)
    context.EvalMultKeyGen(keys.secretKey)
    ring = Rlwe.GetElementParams(keys.secretKey, depth)

    seconds = []
    for _ in range(iterations):
        values = [draw.randrange(size) for _ in range(count)]
        fresh = Rlwe.EncryptCoeff(values, FRESH_MODULUS, size, keys.secretKey, ring)
        Rlwe.ModSwitch(fresh, modulus, FRESH_MODULUS)
        packed = Rlwe.ConvertRLWEToCKKS(context, fresh, keys.publicKey, modulus, slots, depth)
        start = time.perf_counter()
        result = context.EvalFBT(packed, series, bits, ring.GetModulus(), scale)
        seconds.append(time.perf_counter() - start)
        output = Rlwe.ConvertCKKSToRLWE(result, modulus)
        clear = Rlwe.DecryptCoeff(output, modulus, size, keys.secretKey, ring, slots, count)
        if [x % size for x in clear] != [table[x] for x in values]:
            raise RuntimeError(f"a {bits}-bit lookup decrypted wrongly")

    return {
        "peer": "openfhe-wheel",
        "version": version("openfhe"),
        "case": f"ckks-lut{bits}",
        "parameters": f"N={count} depth={depth} {SECRET.name}",
        "log2_p_fail": None,
        "values": count,
        "median_ms": round(median(seconds) * 1e3 / count, 4),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("bits", type=int, choices=SCALES)
    parser.add_argument("iterations", nargs="?", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.iterations < 1:
        parser.error("iterations must be at least 1")
    print(json.dumps(measure(arguments.bits, arguments.iterations)), flush=True)


if __name__ == "__main__":
    main()
