"""Recognises rules whose moves are straight lines, switched on and off at thresholds."""

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise

from solver.budget import Budget
from solver.errors import LimitError
from solver.rules import syntax as s
from solver.rules.affine import line_of
from solver.rules.folding import unroll
from solver.rules.interpreter import Interpreter

_MOST_MOVES = 100

LinearMove = tuple[int, int]
"""(a, b): from n to a*n + b."""


@dataclass(frozen=True, slots=True)
class Zone:
    """From `start` up to the next zone's, the legal moves are exactly these."""

    start: int
    moves: tuple[LinearMove, ...]


class _OtherShapeError(Exception):
    pass


def zones_of(rule: s.Rule, budget: Budget) -> list[Zone] | None:
    """Those of a folded rule, from heap 0 up, if it has this shape."""
    statements = tuple(each for whole in rule.statements for each in unroll(whole, _MOST_MOVES))
    if len(rule.variables) > 1 or len(statements) > _MOST_MOVES:
        return None
    n = rule.variables[0]
    with suppress(_OtherShapeError, LimitError):
        moves = [_coefficients(each.target, n) for each in statements]
        # A target is no move where it is negative, or is n itself.
        turning = [*moves, *((a - 1, b) for a, b in moves)]
        turning += [line for each in statements for line in _guards(each, n)]
        starts = {0} | {-b // a + side for a, b in turning if a for side in (0, 1)}
        interpreter = Interpreter(replace(rule, statements=statements))

        def legal_at(heap: int) -> tuple[LinearMove, ...]:
            pairs = zip(moves, interpreter.statements, strict=True)
            return tuple(move for move, each in pairs if list(interpreter.walk(each, heap, budget)))

        return [Zone(start, legal_at(start)) for start in sorted(starts) if start >= 0]
    return None


def _guards(statement: s.Statement, n: str) -> list[LinearMove]:
    """Lines whose signs decide whether the statement applies."""
    guards = [each.condition for each in statement.clauses if isinstance(each, s.If)]
    if statement.otherwise or len(guards) < len(statement.clauses):
        raise _OtherShapeError
    return [line for guard in guards for line in _compared(guard, n)]


def _compared(condition: s.Node, n: str) -> list[LinearMove]:
    match condition:
        case s.Unary("not") | s.Logic():
            return [line for part in s.children(condition) for line in _compared(part, n)]
        case s.Compare(_, operands):
            links = pairwise(operands)
            return [_coefficients(s.Binary("-", left, right), n) for left, right in links]
    return [_coefficients(condition, n)]


def _coefficients(node: s.Node, n: str) -> LinearMove:
    line = line_of(node)
    if line is None or set(line) - {n, ""}:
        raise _OtherShapeError
    return line.get(n, 0), line.get("", 0)
