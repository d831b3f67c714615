"""How long a piece of work may take."""

from collections.abc import Callable
from time import monotonic

from solver.errors import OutOfBudgetError

DEFAULT_SECONDS = 10.0
DEFAULT_MEGABYTES = 110
"""For tables and memos. The interpreter and its libraries come on top."""

Progress = Callable[[str], None]


class Budget:
    """A deadline that long loops check, and a place to report how far they are."""

    __slots__ = ("deadline", "progress")

    def __init__(self, seconds: float = DEFAULT_SECONDS, progress: Progress | None = None) -> None:
        self.deadline = monotonic() + seconds
        self.progress = progress

    @property
    def left(self) -> float:
        return max(0.0, self.deadline - monotonic())

    def check(self) -> None:
        if monotonic() > self.deadline:
            raise OutOfBudgetError("the time ran out")

    def share(self, fraction: float, at_most: float = float("inf")) -> "Budget":
        """A budget for one step, so that the steps after it still have time."""
        return Budget(min(self.left * fraction, at_most), self.progress)

    def report(self, text: str) -> None:
        if self.progress:
            self.progress(text)
