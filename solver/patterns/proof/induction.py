"""Induction over automata: a guess is right for all n if it obeys the game's own recurrence.

Where every move lowers n, the first n at which the recurrence fails is the first at which the
guess is wrong. So a failed proof still proves the guess for every n below that one.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from solver.budget import Budget
from solver.patterns.proof.atoms import variable
from solver.patterns.proof.dfa import BeyondProverError, Dfa
from solver.patterns.proof.translation import Scope, Translator
from solver.rules import syntax as s
from solver.rules.folding import unroll

HEAP, TARGET = "n", "m"
"""The tracks of a position, and of where it moves to."""
_MOST_UNROLLED = 40
_LARGEST_BASE = 16


@dataclass(frozen=True)
class Proof:
    method: str
    holds_below: float = math.inf
    fails_there: bool = False
    """The guess is wrong at `holds_below`, rather than just unproved from there on."""


def bases_named_in(*nodes: s.Node) -> list[int]:
    """The bases in which these could translate, the likeliest first."""
    required, divisors = [], []
    for each in (each for node in nodes for each in s.descendants(node)):
        match each:
            case s.ListCall("digits", (_,)):
                required.append(10)
            case s.ListCall("digits", (_, s.Number(base))) | s.ListCall(
                "powers", (s.Number(base), _)
            ):
                required.append(base)
            case s.Call("ctz" | "popcount" | "bits") | s.Binary("&" | ">>"):
                required.append(2)
            case s.Binary("/", _, s.Number(divisor)):
                divisors.append(divisor)
    named = dict.fromkeys([*required, *divisors, 2])
    return [base for base in named if 2 <= base <= _LARGEST_BASE]


class Prover(Translator):
    """Raises `BeyondProverError` for a rule with any piece that has no exact translation."""

    def __init__(self, rule: s.Rule, base: int, budget: Budget) -> None:
        super().__init__(base, budget)
        if len(rule.variables) > 1:
            raise BeyondProverError
        self._misere = rule.misere
        self._name = rule.variables[0]
        self._scope: Scope = {self._name: self.track(HEAP)}
        self._targets = self.compare(variable(TARGET), ">=", {})
        self._relation = self.nothing
        self._strippers = self.nothing
        """The positions that may drop any number of trailing zeros."""
        for statement in rule.statements:
            self._add(statement)

    def into(self, members: Dfa) -> Dfa:
        """The positions with a move to a member of this set of single numbers."""
        related = self.exists(TARGET, self.both(self._relation, members.on(TARGET)))
        if self._strippers.is_empty:
            return related
        stripped = self.both(self._strippers, self.scaled_by_a_power(members).on(HEAP))
        return self.any_of([related, stripped])

    def prove_losing(self, losing: Dfa) -> Proof:
        loses = ~self.into(losing)
        if self._misere:
            loses = self.both(loses, self.into(self._targets))
        return self._conclude(self.differ(loses, losing.on(HEAP)))

    def prove_grundy(self, classes: Sequence[Dfa]) -> Proof:
        """`classes[g]` is the set with value g, and together they hold every number."""
        wrong, reaches_all_below = [], self.everything
        for members in classes:
            reaches = self.into(members)
            wrong.append(self.differ(self.both(reaches_all_below, ~reaches), members.on(HEAP)))
            reaches_all_below = self.both(reaches_all_below, reaches)
        return self._conclude(self.any_of(wrong))

    def _conclude(self, wrong: Dfa) -> Proof:
        upwards = self.both(self._relation, self.compare(variable(TARGET), ">", variable(HEAP)))
        rises, fails = self.exists(TARGET, upwards).least(), wrong.least()
        method = f"induction over its digits in base {self.base}"
        if fails is not None and (rises is None or fails < rises):
            return Proof(method, fails, fails_there=True)
        return Proof(method, math.inf if rises is None else rises)

    def _add(self, statement: s.Statement) -> None:
        allowed = ~self.into(self._targets) if statement.otherwise else self.everything
        for each in unroll(statement, _MOST_UNROLLED):
            if (guards := self._guards_of_stripping(each)) is not None:
                where = self.over(guards, self._scope, lambda _: allowed)
                self._strippers = self.any_of([self._strippers, where])
            else:
                moves = self.over(each.clauses, self._scope, partial(self._lands, each.target))
                self._relation = self.any_of([self._relation, self.both(allowed, moves)])

    def _lands(self, target: s.Target, scope: Scope) -> Dfa:
        """A track is never negative, so such targets drop out by themselves."""
        if not isinstance(target, s.Expr):
            raise BeyondProverError
        lands = self.relate(self.term(target, scope), "==", self.track(TARGET))
        return self.both(lands, self.compare(variable(TARGET), "!=", variable(HEAP)))

    def _guards_of_stripping(self, statement: s.Statement) -> list[s.Clause] | None:
        """For `n/p for p in powers(base,n) if n%p==0`, which no pair of tracks can express."""
        n = s.Name(self._name)
        loops = [clause for clause in statement.clauses if isinstance(clause, s.For)]
        if len(loops) != 1 or loops[0].values != s.ListCall("powers", (s.Number(self.base), n)):
            return None
        p = s.Name(loops[0].name)
        divides = s.Compare(("==",), (s.Binary("%", n, p), s.Number(0)))
        implied = (divides, s.Compare((">",), (p, s.Number(1))))
        conditions = [
            part
            for clause in statement.clauses
            if isinstance(clause, s.If)
            for part in _conjuncts(clause.condition)
        ]
        others = [each for each in conditions if each not in implied]
        strips = statement.target == s.Binary("/", n, p) and divides in conditions
        if not strips or any(p.name in s.names_in(each) for each in others):
            return None
        return [s.If(each) for each in others]


def _conjuncts(node: s.Expr) -> list[s.Expr]:
    if isinstance(node, s.Logic) and node.operator == "and":
        return _conjuncts(node.left) + _conjuncts(node.right)
    return [node]
