"""Tables, searches and patterns, and the choice among them."""

from solver.engine.engine import Engine
from solver.engine.judge import Judgement

__all__ = ["Engine", "Judgement"]
