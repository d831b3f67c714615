"""The values of the heaps 0, 1, 2, ... of a game of one number."""

from array import array
from collections.abc import Callable, Sequence

from solver.budget import Budget
from solver.errors import OutOfBudgetError
from solver.rules.syntax import Rule

UNDEFINED = -1
"""The entry of a heap from which play can reach a cycle or an error."""

Entry = Callable[[int, Budget], int]
"""Works out one entry with the interpreter. It may read the entries before it."""


class Table:
    """Grundy values, or else outcomes: 0 where the player to move loses, 1 where they win.

    Outcomes are for rules that do not split, and Grundy values for normal play.
    """

    def __init__(self, rule: Rule, entry: Entry, *, grundy: bool, megabytes: float) -> None:
        self._entry = entry
        self._values = array("i" if grundy else "b")
        self.capacity = int(megabytes * 2**20) // self._values.itemsize

    def __len__(self) -> int:
        return len(self._values)

    def __getitem__(self, heap: int) -> int:
        return self._values[heap]

    @property
    def values(self) -> Sequence[int]:
        """All entries, as a buffer that is not copied and holds only until the next `extend`."""
        return self._values

    def extend(self, size: int, budget: Budget) -> None:
        """Grows to `size` entries. If the budget runs out first, the finished ones stay."""
        for heap in range(len(self), min(size, self.capacity)):
            budget.check()
            self._values.append(self._entry(heap, budget))
        if size > self.capacity:
            raise OutOfBudgetError("the memory ran out")
