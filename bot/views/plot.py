"""A rating over time, as a picture. It runs in a worker, which alone loads Pillow."""

import io
from collections.abc import Sequence
from datetime import UTC, datetime
from math import ceil, floor

from bot.workers.effort import Effort

_WIDTH, _HEIGHT = 900, 500
_LEFT, _TOP, _RIGHT, _BOTTOM = 110, 80, 860, 420
_SMOOTHING = 2
_MOST_DOTS = 40
_STEPS = (10, 20, 50, 100, 200, 500, 1000, 2000)
# The background is opaque, so that the picture reads in both of Discord's themes.
_PAPER, _INK, _GRID, _LINE = "white", "#222222", "#dddddd", "#0b5cad"


def plot_rating(_: Effort, *, history: Sequence[tuple[float, int]], start: int) -> bytes:
    """`history` holds the time of each pair and the rating after it."""
    from PIL import Image, ImageDraw, ImageFont

    ratings = [start, *(rating for _, rating in history)]
    step = next(step for step in _STEPS if max(ratings) - min(ratings) <= 4 * step)
    low = step * floor((min(ratings) - 1) / step)
    high = step * ceil((max(ratings) + 1) / step)
    image = Image.new("RGB", (_WIDTH * _SMOOTHING, _HEIGHT * _SMOOTHING), _PAPER)
    draw = ImageDraw.Draw(image)

    def at(x: float, y: float) -> tuple[float, float]:
        return x * _SMOOTHING, y * _SMOOTHING

    def write(x: float, y: float, text: str, anchor: str, size: int = 26) -> None:
        draw.text(at(x, y), text, _INK, ImageFont.load_default(size * _SMOOTHING), anchor)

    def height_of(rating: int) -> float:
        return _BOTTOM - (rating - low) / (high - low) * (_BOTTOM - _TOP)

    write(_LEFT, 40, "Rating after each rated pair", "lm", 34)
    for rating in range(low, high + 1, step):
        draw.line([at(_LEFT, height_of(rating)), at(_RIGHT, height_of(rating))], _GRID, 3)
        write(_LEFT - 18, height_of(rating), str(rating), "rm")
    write(_LEFT, _BOTTOM + 40, f"start, {_day(history[0][0])}", "lm")
    write(_RIGHT, _BOTTOM + 40, f"pair {len(history):,}, {_day(history[-1][0])}", "rm")
    spacing = (_RIGHT - _LEFT) / len(history)
    points = [at(_LEFT + i * spacing, height_of(rating)) for i, rating in enumerate(ratings)]
    draw.line(points, _LINE, 4 * _SMOOTHING, "curve")
    for point in points if len(points) <= _MOST_DOTS else points[-1:]:
        draw.circle(point, 7 * _SMOOTHING, _LINE)
    png = io.BytesIO()
    image.reduce(_SMOOTHING).save(png, "PNG")
    return png.getvalue()


def describe_plot(history: Sequence[tuple[float, int]], start: int) -> str:
    ratings = [start, *(rating for _, rating in history)]
    return (
        f"A line plot of the rating after each rated pair, from {start} on {_day(history[0][0])} "
        f"to {ratings[-1]} on {_day(history[-1][0])}. "
        f"Lowest {min(ratings)}, highest {max(ratings)}."
    )


def _day(moment: float) -> str:
    day = datetime.fromtimestamp(moment, UTC)
    return f"{day.day} {day:%b %Y}"
