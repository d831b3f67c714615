"""A position's value, from the values that its moves reach."""

from collections.abc import Collection
from itertools import count


def mex(reached: Collection[int | None]) -> int:
    """The least value that is not reached."""
    return next(value for value in count() if value not in reached)


def value_from(reached: Collection[int | None], *, grundy: bool, misere: bool) -> int:
    """The Grundy value, or else 1 for a win and 0 for a loss. Under misère, having no move wins."""
    return mex(reached) if grundy else int(0 in reached or (misere and not reached))
