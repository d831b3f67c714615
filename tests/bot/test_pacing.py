import pytest

from bot.pacing import seconds_before_login

DAY = 86_400


def test_ordinary_restarts_do_not_wait():
    assert seconds_before_login(1000, 960, DAY, 1) == 0


@pytest.mark.parametrize("shards", [1, 4, 16])
def test_a_crash_loop_never_uses_up_the_days_logins(shards):
    now, remaining = 0, 1000
    while (now := now + 1 + seconds_before_login(1000, remaining, DAY - now, shards)) < DAY:
        remaining -= shards
    assert 100 <= remaining < 500
