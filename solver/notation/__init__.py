"""Numbers and positions as people type them."""

from solver.notation.numbers import read_number
from solver.notation.positions import read_position

__all__ = ["read_number", "read_position"]
