"""Subtraction games with a few huge moves, such as n-1; n-2; n-10^8.

While every huge move lands in a stretch of repeating values, the new values soon repeat too, and
keep repeating until one of those moves leaves its stretch. So whole stretches can be skipped.
"""

from bisect import bisect_right
from contextlib import suppress
from itertools import count

from solver.budget import Budget
from solver.errors import OutOfBudgetError, OutOfRoomError
from solver.position import Heap, Option
from solver.rules.shapes import take_and_break
from solver.rules.syntax import Rule

_NEAR = 100
_MOST_TAKES = 100
_MOST_STORED = 60_000


class Stretches:
    summary = "Worked out exactly, in stretches within which the values repeat."

    def __init__(self, takes: list[int], *, grundy: bool, misere: bool) -> None:
        self._takes, self._grundy, self._misere = takes, grundy, misere
        self._window = max((take for take in takes if take <= _NEAR), default=0)
        self._starts: list[int] = []
        self._cycles: list[tuple[int, ...]] = []
        self._stored = 0
        self.end = 0

    def value(self, node: Option) -> int | None:
        return self._at(node) if isinstance(node, int) and node < self.end else None

    def options_with(self, heap: Heap, value: int, budget: Budget) -> tuple[Heap, ...]:
        return ()

    def advance(self, limit: int, budget: Budget) -> None:
        """Goes on to where a huge move next leaves its stretch, or to `limit`."""
        start, phases = self.end, []
        for take in (take for take in self._takes if take > _NEAR):
            index = bisect_right(self._starts, start - take)
            limit = min(limit, take + (self._starts[index] if index < len(self._starts) else start))
            phases += [len(self._cycles[index - 1])] if index else []
        fresh: list[int] = []

        def at(n: int) -> int | None:
            return None if n < 0 else self._at(n) if n < start else fresh[n - start]

        seen: dict[object, int] = {}
        for n in range(start, limit):
            budget.check()
            recent = tuple(at(n - back) for back in range(1, self._window + 1))
            earlier = seen.setdefault((recent, *(n % phase for phase in phases)), n)
            if earlier < n:
                self._append(tuple(fresh[: earlier - start]), earlier)
                self._append(_primitive(tuple(fresh[earlier - start :])), limit)
                return
            if self._stored + len(seen) * (self._window + 10) // 10 > _MOST_STORED:
                raise OutOfRoomError
            fresh.append(self._from_options({at(n - take) for take in self._takes if take <= n}))
        self._append(tuple(fresh), limit)

    def _from_options(self, reached: set[int | None]) -> int:
        if self._grundy:
            return next(value for value in count() if value not in reached)
        return int(0 in reached or (self._misere and not reached))

    def _at(self, n: int) -> int:
        index = bisect_right(self._starts, n) - 1
        cycle = self._cycles[index]
        return cycle[(n - self._starts[index]) % len(cycle)]

    def _append(self, cycle: tuple[int, ...], end: int) -> None:
        """Lengthens the last stretch if it already predicts this one."""
        last = len(self._cycles[-1]) if self._cycles else 0
        # Two cycles that agree for the sum of their lengths agree for ever.
        span = range(min(end - self.end, len(cycle) + last))
        if span and not (
            last and all(self._at(self.end + i) == cycle[i % len(cycle)] for i in span)
        ):
            self._starts.append(self.end)
            self._cycles.append(cycle)
            self._stored += 1 + len(cycle) // 10
        self.end = end


def solve_in_stretches(rule: Rule, heap: int, budget: Budget, *, grundy: bool) -> Stretches | None:
    shape = take_and_break(rule)
    if shape is None or shape.breaks or shape.settled_from:
        return None
    if sum(span.stop - span.start for span in shape.takes) > _MOST_TAKES:
        return None
    takes = sorted({take for span in shape.takes for take in span})
    stretches = Stretches(takes, grundy=grundy, misere=rule.misere)
    with suppress(OutOfBudgetError):
        while stretches.end <= heap:
            stretches.advance(heap + 1, budget)
    return stretches


def _primitive(cycle: tuple[int, ...]) -> tuple[int, ...]:
    lengths = (length for length in range(1, len(cycle) + 1) if len(cycle) % length == 0)
    return next(cycle[:n] for n in lengths if cycle[:n] * (len(cycle) // n) == cycle)
