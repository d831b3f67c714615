"""What a worker is allowed for one attempt at a job."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Effort:
    seconds: float
    megabytes: int
    final: bool
    """If not, a job that falls short raises OutOfBudgetError, and is run again with more."""
