"""From a statement to the values of its legal moves."""

from collections.abc import Iterator, Sequence

from solver import limits
from solver.compiler import bounds
from solver.compiler.arithmetic import CAP, Value
from solver.compiler.assembly import UnsupportedError, address, const
from solver.compiler.lowering import Lowering, Scope
from solver.compiler.trends import Trend
from solver.rules import syntax as s


class Moves:
    def __init__(self, lowering: Lowering, itemsize: int) -> None:
        self._lowering = lowering
        self._code = lowering.code
        self._heap = lowering.heap
        self.itemsize = itemsize
        self.may_skip = False
        """Whether it is known that no move fails, so that some need not be looked at."""
        self.undefined: str | None = None
        """Where to jump on meeting an undefined entry, if the table has any."""

    def entry(self, heap: object) -> str:
        return f"(i64.load{8 * self.itemsize}_s {address(heap, self.itemsize)})"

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
        return self._defined(self.entry(heap))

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
        # A list such as [k,1] hands on the item of an outer loop, which is not ours to end.
        if not (self.may_skip and loops and isinstance(loops[-1].values, s.Range | s.ListCall)):
            return None
        naturals = {name for name, value in scope.items() if value.bounds.least >= 0}
        falls = Trend(loops[-1].name, naturals).falls(statement.target)
        return self._lowering.lists.exits.get(scope[loops[-1].name]) if falls else None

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
        return self._defined(self.entry(heap))

    def _defined(self, entry: str) -> str:
        value = self._code.variable(entry)
        if self.undefined:
            self._code.jump_if(self.undefined, f"(i64.lt_s {value} {const(0)})")
        return str(value)
