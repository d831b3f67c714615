import subprocess
import sys


def play(*arguments, typed):
    command = [sys.executable, "-X", "utf8", "-m", "solver", "play", *arguments]
    return subprocess.run(command, input=typed, capture_output=True, encoding="utf-8")


def test_a_match_its_review_and_a_rematch():
    done = play(
        "nim", "1", "2", "--level", "perfect", typed="7\nmoves\nhint\n1 1\n0 0\ny\nresign\n"
    )
    assert done.returncode == 0
    for text in (
        "exactly one heap",
        "Moves: 1 → 0",
        "You won: Lastmove had no move.",
        "1. You, 2 → 1: kept the win (after a hint)",
        "Lastmove won: You resigned.",
    ):
        assert text in done.stdout


def test_two_people_and_a_picked_start_until_the_input_ends():
    done = play("coins", "--two-players", "--seed", "1", typed="take 1\n")
    assert done.returncode == 0
    assert "Player 1 won: Player 2 resigned." in done.stdout


def test_a_bad_start_is_bad_input():
    done = play("coins", "0", typed="")
    assert done.returncode == 2
    assert "no move from 0" in done.stderr
