"""Times our work beside a yardstick's in one run, so that the machine's speed cancels out."""

from collections.abc import Callable
from time import perf_counter

_ROUNDS = 7


def compare(label: str, ours: Callable[[], object], theirs: Callable[[], object]) -> None:
    """Takes turns, keeps each side's best round, and insists that both give the same result."""
    best = [float("inf"), float("inf")]
    for _ in range(_ROUNDS):
        results = []
        for side, work in enumerate((ours, theirs)):
            started = perf_counter()
            results.append(work())
            best[side] = min(best[side], perf_counter() - started)
        if results[0] != results[1]:
            raise AssertionError(f"{label}: the two sides disagree")
    print(
        f"{label:24} {best[0]:.3f} s beside {best[1]:.3f} s: {best[0] / best[1]:.2f}×", flush=True
    )
