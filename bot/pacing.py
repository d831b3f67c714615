"""Backing off after many starts, since Discord resets a token that uses up its day's logins.

The count is Discord's own, so it holds across crashes, processes and wiped disks.
"""

FREE_SHARE = 0.05
"""Of the day's logins: 50 of the usual 1,000 start without a wait."""
RESERVED_SHARE = 0.1
"""Never spent on starts, so that a running bot can still reconnect."""


def seconds_before_login(total: int, remaining: int, reset_in: float, shards: int) -> float:
    """Doubles with every start, up to the pace at which the logins last until they are renewed."""
    starts_over = (total - remaining - FREE_SHARE * total) / shards
    starts_left = (remaining - RESERVED_SHARE * total) / shards
    if starts_over < 0:
        return 0
    if starts_left < 1:
        return reset_in
    return min(2 ** min(starts_over, 20), reset_in / starts_left)
