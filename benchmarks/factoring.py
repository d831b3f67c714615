"""A winning move for `coins` at 40-digit semiprimes, beside python-flint's own factoring."""

import random
from itertools import count

from flint import fmpz

import solver
from benchmarks.timing import compare


def main(argv: list[str]) -> None:
    rng = random.Random(0)

    def prime() -> int:
        return next(n for n in count(rng.randrange(4 * 10**19, 10**20)) if fmpz(n).is_prime())

    semiprimes = [prime() * prime() for _ in range(5)]
    compare(
        "five semiprimes",
        lambda: [str(solver.solve("coins", n).move) for n in semiprimes],
        lambda: [str(min(fmpz(n).factor())[0]) for n in semiprimes],
    )
