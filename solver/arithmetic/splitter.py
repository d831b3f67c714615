"""A script that prints a composite number as two or more factors: `splitter.py N SECONDS`."""

import faulthandler
import sys

from flint import fmpz

SIEVE_DIGITS = 70
"""Up to here a whole factorisation is the quickest way; past it the sieve only eats memory."""
GRACE_SECONDS = 2


def split(composite: int) -> list[int]:
    factors = fmpz(composite).factor() if len(str(composite)) <= SIEVE_DIGITS else []
    bits = 16
    while sum(power for _, power in factors) < 2:
        bits += 8
        factors = fmpz(composite).factor_smooth(bits, 0)
    return [int(factor) for factor, power in factors for _ in range(power)]


if __name__ == "__main__":
    # This timer needs no GIL, so the process ends even if its parent is killed first.
    faulthandler.dump_traceback_later(float(sys.argv[2]) + GRACE_SECONDS, exit=True)
    print(*split(int(sys.argv[1])))
