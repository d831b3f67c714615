"""Real contest problems at full size, counted as exact, conjectured, unknown or wrong."""

import json
from collections import Counter
from pathlib import Path
from time import perf_counter

import solver

PROBLEMS = Path(__file__).parents[1] / "tests" / "cases" / "contest-problems.json"
GRADES = ("exact", "conjectured", "unknown", "wrong")


def grade(case: dict[str, str]) -> str:
    verdict = solver.solve(case["rule"], case["position"])
    if verdict.winner is None:
        return "unknown"
    if verdict.winner != case["winner"]:
        return "wrong"
    return "exact" if verdict.basis.exact else "conjectured"


def main(argv: list[str]) -> None:
    """Arguments pick problems by a part of their name."""
    tally: Counter[str] = Counter()
    for problem in json.loads(PROBLEMS.read_text(encoding="utf-8")):
        if argv and not any(word in problem["problem"] for word in argv):
            continue
        grades, slowest = [], 0.0
        for case in problem["full_size"]:
            started = perf_counter()
            grades.append(grade(case))
            slowest = max(slowest, perf_counter() - started)
        worst = max(grades, key=GRADES.index)
        tally[worst] += 1
        print(
            f"{problem['problem'][:44]:44}  {worst:11}  slowest case {slowest:5.2f} s", flush=True
        )
    print("By each problem's worst case:", ", ".join(f"{tally[each]} {each}" for each in GRADES))
