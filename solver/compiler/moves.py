"""From a statement to the values of its legal moves."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from solver import limits
from solver.compiler import bounds
from solver.compiler.arithmetic import CAP, Value
from solver.compiler.assembly import UnsupportedError, Variable, address, const
from solver.compiler.lowering import Lowering, Scope
from solver.rules import syntax as s

_RECENT = 3


class Moves:
    def __init__(self, lowering: Lowering, itemsize: int) -> None:
        self._lowering = lowering
        self._code = lowering.code
        self._heap = lowering.heap
        self.itemsize = itemsize
        self._recent: list[Variable] = []
        self.undefined: str | None = None
        """Where to jump on meeting an undefined entry, if the table has any."""

    def entry(self, heap: object) -> str:
        return f"(i64.load{8 * self.itemsize}_s {address(heap, self.itemsize)})"

    def record(self, entry: Variable) -> None:
        """Stores the entry of heap n."""
        at = address(self._heap, self.itemsize)
        self._code.emit(f"(i64.store{8 * self.itemsize} {at} {entry})")
        for newer, older in reversed(list(pairwise([entry, *self._recent]))):
            self._code.set(older, newer)

    def values(self, statement: s.Statement, scope: Scope) -> Iterator[str]:
        """What the caller writes at a yield runs for each legal move, and is given its value."""
        for inner in self._lowering.bindings(statement.clauses, scope):
            with self._code.block() as no_move:
                match statement.target:
                    case s.Expr() as target:
                        past_zero = self._exit_at_zero(statement, inner) or no_move
                        yield self._single(target, inner, no_move, past_zero)
                    case s.Split((s.Expr() as target,)):
                        yield self._single(target, inner, no_move, no_move)
                    case s.Split(parts):
                        yield self._split(parts, inner, no_move)
                    case s.Copies(count, heap):
                        yield self._copies(count, heap, inner, no_move)
                    case s.SplitList(parts):
                        yield self._split_list(parts, inner, no_move)

    def _single(self, target: s.Expr, scope: Scope, no_move: str, past_zero: str) -> str:
        heap = self._not_negative(self._part(target, scope), past_zero)
        if self._excess(heap) >= 0:
            self._code.jump_if(no_move, f"(i64.eq {heap} {self._heap})")
        if self._excess(heap) > 0:
            self._code.give_up_if(f"(i64.gt_s {heap} {self._heap})")
        return self._read(heap)

    def _split(self, parts: Sequence[s.Node], scope: Scope, no_move: str) -> str:
        heaps = [self._part(part, scope) for part in parts]
        heaps = [self._not_negative(heap, no_move) for heap in heaps]
        total = self._code.variable(const(0))
        for heap in heaps:
            self._code.update(total, "xor", self._smaller_entry(heap))
        return str(total)

    def _copies(self, count: s.Expr, part: s.Node, scope: Scope, no_move: str) -> str:
        times = self._lowering.arithmetic.exact(self._lowering.number(count, scope))
        heap = self._not_negative(self._part(part, scope), no_move)
        self._not_negative(times, no_move)
        if self._excess(heap) >= 0:
            same = f"(i32.and (i64.eq {times} {const(1)}) (i64.eq {heap} {self._heap}))"
            self._code.jump_if(no_move, same)
        total = self._code.variable(const(0))
        with self._code.unless(f"(i64.eqz {times})"):
            odd = f"(i64.and {times} {const(1)})"
            self._code.set(total, f"(i64.mul {self._smaller_entry(heap)} {odd})")
        return str(total)

    def _split_list(self, parts: s.ListExpr, scope: Scope, no_move: str) -> str:
        code, n = self._code, self._heap
        total, count, signs, marks, excess = (code.variable(const(0)) for _ in range(5))
        for heap in map(self._lowering.arithmetic.exact, self._lowering.each(parts, scope)):
            code.step(count)
            code.give_up_if(f"(i64.gt_s {count} {const(limits.SPLIT_PARTS)})")
            code.update(signs, "or", heap)
            with code.unless(f"(i64.lt_s {heap} {n})"):
                code.update(excess, "or", f"(i64.add (i64.sub {heap} {n}) {const(1)})")
            with code.unless(f"(i64.ge_u {heap} {n})"):
                code.update(total, "xor", self.entry(heap))
                code.update(marks, "or", self.entry(heap))
        code.jump_if(no_move, f"(i64.lt_s {signs} {const(0)})")
        just_n = f"(i32.and (i64.eq {count} {const(1)}) (i64.eq {excess} {const(1)}))"
        code.jump_if(no_move, just_n)
        code.give_up_if(f"(i64.ne {excess} {const(0)})")
        self._defined(str(marks))
        return str(total)

    def _part(self, node: s.Node, scope: Scope) -> Value:
        """A heap. Taking away a clamped amount, as in n-j^j, is negative however large it is."""
        lowering, arithmetic = self._lowering, self._lowering.arithmetic
        match node:
            case s.Binary("-", left, right):
                whole = arithmetic.exact(lowering.number(left, scope))
                taken = lowering.number(right, scope)
                if taken.bounds.least >= 0:
                    known = bounds.subtract(whole.bounds, taken.bounds)
                    return arithmetic.keep(f"(i64.sub {whole} {taken})", known.at_least(-2 * CAP))
                return arithmetic.subtract(whole, taken)
            case s.Expr():
                return lowering.number(node, scope)
        raise UnsupportedError

    def _exit_at_zero(self, statement: s.Statement, scope: Scope) -> str | None:
        """The way out of the last loop, if after a negative target all the rest are negative."""
        loops = [clause for clause in statement.clauses if isinstance(clause, s.For)]
        if loops and self._lowering.trend(loops[-1], scope).falls(statement.target):
            return self._lowering.exit(loops[-1], scope)
        return None

    def _not_negative(self, heap: Value, otherwise: str) -> Value:
        if heap.bounds.least < 0:
            self._code.jump_if(otherwise, f"(i64.lt_s {heap} {const(0)})")
        return heap

    def _excess(self, heap: Value) -> int:
        """The most by which it can pass n."""
        return bounds.subtract(heap.bounds, self._heap.bounds).most

    def _smaller_entry(self, heap: Value) -> str:
        if self._excess(heap) >= 0:
            self._code.give_up_if(f"(i64.ge_s {heap} {self._heap})")
        return self._read(heap)

    def _read(self, heap: Value) -> str:
        """The last few entries stay in registers, since reading back a store takes long."""
        back = bounds.subtract(self._heap.bounds, heap.bounds)
        if not 1 <= back.least == back.most <= _RECENT:
            return self._defined(self.entry(heap))
        while len(self._recent) < back.most:
            earlier = f"(i64.sub {self._heap} {const(len(self._recent) + 1)})"
            self._recent.append(self._code.variable_from_start(self.entry(earlier)))
        return self._defined(str(self._recent[back.most - 1]))

    def _defined(self, entry: str) -> str:
        value = self._code.variable(entry)
        if self.undefined:
            self._code.jump_if(self.undefined, f"(i64.lt_s {value} {const(0)})")
        return str(value)
