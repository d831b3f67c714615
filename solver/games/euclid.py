from solver.budget import Budget
from solver.game import TakingGame
from solver.position import Heap, Move, Position, brief, numbers_of


class Euclid(TakingGame):
    name = "euclid"
    summary = "Of two numbers (a,b), subtract a positive multiple of the smaller from the larger."
    solution = (
        "A pair loses when it has a 0, or when its numbers differ and the larger is less than "
        "φ (the golden ratio) times the smaller."
    )
    example = "(12,34)"
    rule_text = "state a,b; (a,b-k*a) if a>0 for k in 1..b/a; (a-k*b,b) if b>0 for k in 1..a/b"
    arity = 2

    def loses(self, heap: Heap) -> bool:
        small, large = sorted(numbers_of(heap))
        # large/small < φ, in integers
        return small == 0 or (small < large and large * (large - small) < small * small)

    def suggest(self, heap: Heap, value: int, budget: Budget) -> list[Heap]:
        a, b = numbers_of(heap)
        return [(a, b % a), (a, b % a + a), (a % b, b), (a % b + b, b)]

    def reason(self, position: Position, loses: bool, move: Move | None) -> str | None:
        lost = position.lone if loses else move and move.after.lone
        if lost is None or 0 in numbers_of(lost):
            return None
        small, large = sorted(numbers_of(lost))
        loser, winner = ("you", "your opponent") if loses else ("your opponent", "you")
        return (
            f"{brief(large)} is less than 1.618… (the golden ratio) times {brief(small)}, so {loser} "
            f"can only leave {brief(large - small)} and {brief(small)}. Their ratio is above the "
            f"golden one, and from there {winner} can always get below it again, or leave a 0."
        )
