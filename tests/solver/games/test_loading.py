import pytest

from solver import InputError, solve
from solver.games import UnknownGameError, is_reserved, load_game, split_request


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" COINS ", "coins"),
        ("`coins`", "coins"),
        ("Misère Nim", "misere nim"),
        ("subtract( 4, 3,1 )", "subtract(1,3,4)"),
        ("subtract(3..14,5,15)", "subtract(3..15)"),
        ("octal(.770)", "octal(0.77)"),
        ("misere n-1", "misere; n-1"),
        ("d for d in divisors(n)", "d for d in divisors(n)"),
        ("isqrt(n)", "isqrt(n)"),
    ],
)
def test_names(typed, name):
    assert load_game(typed).name == name
    assert load_game(name).name == name


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("coin", "Did you mean coins"),
        ("misere wytoff", "Did you mean wythoff"),
        ("substract(1,2)", "Did you mean subtract"),
        ("my own game", "The games are coins"),
    ],
)
def test_an_unknown_name_gets_the_nearest(typed, advice):
    with pytest.raises(UnknownGameError, match=advice):
        load_game(typed)


@pytest.mark.parametrize(
    "typed", ["", "misere", "subtract", "subtract(0)", "subtract(5..3)", "octal(0.8)", "octal(0.0)"]
)
def test_bad_parameters(typed):
    with pytest.raises(InputError, match=r"such as|as in"):
        load_game(typed)


@pytest.mark.parametrize(
    ("typed", "game", "position"),
    [
        ("coins 12", "coins", "12"),
        ("/solve coins 12", "coins", "12"),
        ("game: coins n: 12", "coins", "n: 12"),
        ("misere nim 1 1 5", "misere nim", "1 1 5"),
        ("subtract(1, 3) 10^9", "subtract(1, 3)", "10^9"),
        ("wythoff(3,5)", "wythoff", "(3,5)"),
        ("saved-rule 7", "saved-rule", "7"),
    ],
)
def test_a_position_after_the_name(typed, game, position):
    assert split_request(typed) == (game, position)


@pytest.mark.parametrize(
    "typed",
    ["coins", "misere nim", "octal(0.77)", "n - 1", "let k=2; n-k", "part for part in 0..n-1"],
)
def test_a_game_alone_is_left_whole(typed):
    assert split_request(typed) == (typed, None)


def test_reserved_names():
    assert all(map(is_reserved, ["Coins", "octal", "misere", "n", "n-1", "gcd"]))
    assert not is_reserved("round-12")


@pytest.mark.parametrize("position", [-1, 1.5, True, 10**1000, (1, 2)], ids=range(5))
def test_the_api_refuses_what_is_no_position(position):
    with pytest.raises(InputError):
        solve("coins", position)
