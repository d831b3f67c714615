"""The work that runs in a worker. A job takes an Effort first, and changes nothing."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, TypeVar

import solver
from bot.workers.effort import Effort
from solver import GameInfo
from solver.budget import Budget
from solver.engine import Engine
from solver.engine.notes import rule_notes
from solver.errors import InputError, OutOfBudgetError
from solver.games import load_game
from solver.play.analyst import Analyst, is_whole
from solver.verdict import Verdict

if TYPE_CHECKING:
    from solver import ClaimReport, PatternReport

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Answers:
    game: str
    text: str
    count: int
    unknown: int
    conjectured: int


@dataclass(frozen=True, slots=True)
class Pattern:
    report: "PatternReport"
    png: bytes
    alt: str
    cpp: str | None
    python: str | None


def solve(effort: Effort, *, game: str, position: str | None) -> Verdict:
    verdict = solver.solve(game, position, seconds=effort.seconds, megabytes=effort.megabytes)
    if not effort.final and not is_whole(verdict):
        raise OutOfBudgetError
    return verdict


def batch(
    effort: Effort,
    *,
    game: str,
    data: bytes,
    counted: bool,
    words: tuple[str, str],
    conjectures: bool,
) -> Answers:
    answers = solver.solve_batch(
        game,
        data,
        counted=counted,
        seconds=effort.seconds / 2,
        total_seconds=effort.seconds,
        megabytes=effort.megabytes,
    )
    if not effort.final and (answers.unknown or answers.conjectured):
        raise OutOfBudgetError
    text = answers.text(words=words, allow_conjecture=conjectures)
    return Answers(load_game(game).name, text, answers.count, answers.unknown, answers.conjectured)


def describe(_: Effort, *, game: str) -> GameInfo:
    return solver.describe_game(game)


def read_rule(_: Effort, *, game: str) -> tuple[GameInfo, tuple[str, ...]]:
    """With the moves from a small position, which show whether it says what was meant."""
    loaded = load_game(game)
    return solver.describe_game(game), rule_notes(loaded, loaded.read_position(loaded.example))


def pattern(effort: Effort, *, game: str) -> Pattern:
    report = solver.find_pattern(game, seconds=effort.seconds, megabytes=effort.megabytes)
    picture = report.picture()
    return Pattern(report, picture.png, picture.alt, report.code("cpp"), report.code("python"))


def check(
    effort: Effort, *, game: str, losing: str | None, winning: str | None, start: int
) -> "ClaimReport":
    return solver.check_claim(
        game,
        losing=losing,
        winning=winning,
        start=start,
        seconds=effort.seconds,
        megabytes=effort.megabytes,
    )


def analyse(
    effort: Effort, *, game: str, question: Callable[..., T], arguments: tuple[object, ...]
) -> T:
    """Calls one of `solver.play`'s functions with an analyst for the game."""
    engine = (_engine if effort.final else _small_engine)(game, effort.megabytes)
    analyst = Analyst(engine, Budget(effort.seconds))
    try:
        answer = question(analyst, *arguments)
    except InputError:
        if effort.final or not analyst.cut_short:
            raise
    if analyst.cut_short and not effort.final:
        raise OutOfBudgetError
    return answer


def _engine(game: str, megabytes: int) -> Engine:
    return Engine(load_game(game), megabytes=megabytes)


# A match asks about the same game move after move. Large engines are not kept, for their memory.
_small_engine = lru_cache(maxsize=6)(_engine)
