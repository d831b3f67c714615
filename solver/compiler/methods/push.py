"""Pushes forward from each losing heap, marking the heaps that can move to it as won.

Winning heaps then cost nothing, and a losing one no more than the plain loop spends to show that it
loses. Marks go into the table's own cells, from the current heap up to a horizon. When the table
reaches that, the horizon moves on and all the losing heaps push again.
"""

from collections.abc import Iterator, Sequence
from functools import reduce

from solver.compiler import bounds
from solver.compiler.arithmetic import Value, literal
from solver.compiler.assembly import Function, Stop, UnsupportedError, Variable, address, const
from solver.compiler.lowering import Lowering, Scope
from solver.compiler.methods.plain import SETTING, Outcome, is_short
from solver.compiler.trends import Trend
from solver.rules import syntax as s

_LISTING_FUEL = 1 << 28


class _Push(Outcome):
    @staticmethod
    def pushes(statement: s.Statement, heap: str) -> bool:
        raise NotImplementedError

    def begin(self) -> None:
        heap = self.rule.variables[0]
        self.pushed = [each for each in self.rule.statements if self.pushes(each, heap)]
        # A mark does not say which statement made it, as `else` would need.
        has_else = any(each.otherwise for each in self.rule.statements)
        if has_else or not self.pushed or not self.moves.may_skip:
            raise UnsupportedError
        code, module = self.code, self.code.module
        self.near, self.horizon, self.loser = (module.variable() for _ in range(3))
        with code.unless(f"(i64.lt_s {self.heap} {self.horizon})"):
            code.set(self.near, self.heap)
            fits = "(i64.const {capacity})"
            code.set(self.horizon, f"(select {SETTING} {fits} (i64.lt_s {SETTING} {fits}))")
            code.set(self.loser, const(0))
            self.move_horizon()
        with code.loop(f"(i64.lt_s {self.loser} {self.heap})", Stop.PAUSED):
            with code.unless(f"(i64.ne {self.moves.entry(self.loser)} {const(0)})"):
                self.push()
            code.step(self.loser)
        self.loses = code.variable(f"(i64.xor {self.moves.entry(self.heap)} {const(1)})")

    def statement(self, statement: s.Statement) -> None:
        if statement not in self.pushed:
            super().statement(statement)

    def setting(self, entries: Sequence[int], size: int) -> int:
        """The next horizon: far enough that small steps stay cheap, near enough to show progress."""
        reached = len(entries)
        return min(max(size, reached + reached // 4), 8 * reached)

    def move_horizon(self) -> None:
        """Prepares to push as far as the new horizon."""

    def push(self) -> None:
        raise NotImplementedError


class PushAmounts(_Push):
    """For moves that take away any amount in one endless set, such as the squares or the primes."""

    @staticmethod
    def pushes(statement: s.Statement, heap: str) -> bool:
        trend = Trend(heap, {heap})
        amount = _amount(statement.target, heap)
        if amount is None or not trend.ignores(amount) or is_short(statement):
            return False
        return all(_only_widens(clause, trend) for clause in statement.clauses)

    def move_horizon(self) -> None:
        module = self.code.module
        module.include("amounts")
        module.reserve("noted", 8, per_entry=1 / 8)
        module.reserve("amounts", 8, per_entry=1 / 2)
        self._write_listing()
        last = f"(i64.sub {self.horizon} {const(1)})"
        self.code.emit(f"(call $prepare {last})")
        self.code.jump_if(Stop.REFUSED.label, f"(call $note_amounts {last} {const(_LISTING_FUEL)})")
        listed = f"(call $list_amounts (i32.wrap_i64 {self.horizon}))"
        self.code.jump_if(Stop.REFUSED.label, f"(i32.eqz {listed})")

    def push(self) -> None:
        arguments = " ".join(f"(i32.wrap_i64 {x})" for x in (self.loser, self.near, self.horizon))
        self.code.owe(f"(i64.extend_i32_u (call $push_amounts {arguments}))")

    def result(self) -> Variable:
        least = "(i64.load32_u offset={amounts} (i32.const 4))"
        self.code.update(self.moved, "or", f"(i64.extend_i32_u (i64.le_s {least} {self.heap}))")
        return super().result()

    def _write_listing(self) -> None:
        """A function that notes the amounts that heap n can take.

        Clauses only widen as n grows. So if each amount is open to the first heap large enough to
        give it, then every heap can take just those amounts that fit. The function notes the
        amounts for which that is so, and then refuses if there are others.
        """
        code = Function(self.code.module)
        lowering = Lowering(code, self.lowering.heaps)
        heap, first = self.rule.variables[0], literal(lowering.heaps[0])
        for statement, scope, amount in self._amounts(lowering):
            giver = lowering.arithmetic.operations["max"](amount, first)
            earliest = {**scope, heap: Value(giver.code, lowering.heap.bounds.flat)}
            with code.block() as too_late:
                for clause in statement.clauses:
                    if heap in s.names_in(clause):
                        lowering.require(_condition(clause), earliest, too_late)
                code.emit(f"(i64.store8 offset={{noted}} {_byte(amount)} {_noted(amount, 'or')})")
        for _, _, amount in self._amounts(lowering):
            code.jump_if(Stop.REFUSED.label, f"(i64.eqz {_noted(amount, 'and')})")
        code.finish("$note_amounts (param $n i64) (param $fuel i64)")

    def _amounts(self, lowering: Lowering) -> Iterator[tuple[s.Statement, Scope, Value]]:
        heap = self.rule.variables[0]
        for statement in self.pushed:
            taken = _amount(statement.target, heap)
            assert taken is not None
            for scope in lowering.bindings(statement.clauses, {heap: lowering.heap}):
                amount = lowering.number(taken, scope)
                too_large = f"(i64.gt_s {amount} {lowering.heap})"
                with lowering.code.unless(f"(i32.or {too_large} (i64.eqz {amount}))"):
                    yield statement, scope, amount


class PushMultiples(_Push):
    """For moves to a divisor, which need no factoring when the divisor comes first."""

    @staticmethod
    def pushes(statement: s.Statement, heap: str) -> bool:
        match statement.clauses:
            case (s.For(name, s.ListCall("divisors", (number,))), *guards):
                n, divisor = s.Name(heap), s.Name(name)
                # A push cannot pause, so its guards must be quick.
                parts = [part for guard in guards for part in s.descendants(guard)]
                quick = not any(isinstance(part, s.ListExpr | s.Call) for part in parts)
                to_divisor = statement.target in (divisor, s.Binary("/", n, divisor))
                return number == n and to_divisor and quick
        return False

    @staticmethod
    def suits(rule: s.Rule) -> bool:
        """Misère play would also need to know which heaps have a move at all."""
        return not rule.misere

    def push(self) -> None:
        code, loser = self.code, self.loser
        any_heap = self.heap.bounds.flat
        any_divisor = bounds.between(1, any_heap.most)
        with code.unless(f"(i64.eqz {loser})"):
            step, end = code.variable(loser), code.variable(self.horizon)
            below = f"(i64.div_u (i64.sub {self.near} {const(1)}) {step})"
            times = code.variable(f"(i64.add {below} {const(1)})")
            code.update(times, "add", f"(i64.extend_i32_u (i64.eq {times} {const(1)}))")
            multiple = code.variable(f"(i64.mul {times} {step})")
            with code.loop(f"(i64.lt_s {multiple} {end})", when_empty=None):
                for statement in self.pushed:
                    loop, *guards = statement.clauses
                    assert isinstance(loop, s.For)
                    divisor = step if isinstance(statement.target, s.Name) else times
                    scope: Scope = {
                        self.rule.variables[0]: Value(str(multiple), any_heap),
                        loop.name: Value(str(divisor), any_divisor),
                    }
                    for _ in self.lowering.bindings(guards, scope):
                        code.emit(f"(i64.store8 {address(multiple, 1)} {const(1)})")
                code.update(multiple, "add", step)
                code.step(times)
                code.owe(const(1))


def _byte(amount: Value) -> str:
    return address(f"(i64.shr_u {amount} {const(3)})", 1)


def _noted(amount: Value, operation: str) -> str:
    """The amount's byte of the noted set, combined with its bit."""
    bit = f"(i64.shl {const(1)} (i64.and {amount} {const(7)}))"
    return f"(i64.{operation} (i64.load8_u offset={{noted}} {_byte(amount)}) {bit})"


def _amount(target: s.Target, heap: str) -> s.Expr | None:
    """What a target such as n-a or n-a-b takes from the heap."""
    terms = []
    while isinstance(target, s.Binary) and target.operator == "-":
        terms.append(target.right)
        target = target.left
    if target != s.Name(heap) or not terms:
        return None
    return reduce(lambda a, b: s.Binary("+", a, b), terms)


def _only_widens(clause: s.Clause, trend: Trend) -> bool:
    """Whether all that the clause lets through for one heap, it lets through for larger ones."""
    if trend.ignores(clause):
        return True
    match _condition(clause):
        case s.Compare(("<" | "<=",), (small, large)) | s.Compare((">" | ">=",), (large, small)):
            lists = clause.values if isinstance(clause, s.For) else s.Items(())
            *others, _ = [*s.children(lists)] or [lists]
            return trend.falls(small) and trend.rises(large) and all(map(trend.ignores, others))
    return False


def _condition(clause: s.Clause) -> s.Expr:
    """What the clause asks of a binding, as far as its upper limit goes."""
    match clause:
        case s.For(name, s.Range(_, limit) | s.ListCall("primes" | "powers", (*_, limit))):
            return s.Compare(("<=",), (s.Name(name), limit))
        case s.If(condition):
            return condition
    return s.Number(0)
