"""Solves two-player number games.

>>> verdict = solve("coins", 12)
>>> verdict.headline, str(verdict.move)
('The first player wins', '11')

The names here are the package's stable interface; its submodules are not.
"""

from solver.api import GameInfo, describe_game, list_games, solve
from solver.batch import BatchAnswers, solve_batch
from solver.errors import InputError
from solver.position import Move, Position
from solver.verdict import Basis, Verdict, Winner
from solver.version import __version__

__all__ = [
    "Basis",
    "BatchAnswers",
    "GameInfo",
    "InputError",
    "Move",
    "Position",
    "Verdict",
    "Winner",
    "__version__",
    "describe_game",
    "list_games",
    "solve",
    "solve_batch",
]
