"""`lastmove batch` on 100,000 positions up to 10^18, beside a plain script with the formula."""

import random
import subprocess
import sys
from functools import partial

from benchmarks.timing import compare

COUNT = 100_000
FORMULAS = {
    "coins": """
from flint import fmpz
def loses(n): return n in (0, 2, 9) or (n >= 5 and fmpz(n).is_prime())
""",
    "halving": """
def loses(n): return n == 0 or (n & -n).bit_length() % 2 == 0
""",
    "twos": """
def loses(n):
    flipped = False
    while n & 3:
        n, flipped = n - 1 if n & 1 else n >> 1, not flipped
    return (n == 0) != flipped
""",
}
SCRIPT = """
import sys
print("\\n".join(["Second" if loses(int(w)) else "First" for w in sys.stdin.read().split()[1:]]))
"""


def main(argv: list[str]) -> None:
    rng = random.Random(0)
    data = "\n".join(map(str, [COUNT, *(rng.randint(1, 10**18) for _ in range(COUNT))])).encode()
    run = partial(subprocess.check_output, input=data)
    for game, formula in FORMULAS.items():
        ours = partial(run, [sys.executable, "-m", "solver", "batch", game])
        compare(game, ours, partial(run, [sys.executable, "-c", formula + SCRIPT]))
