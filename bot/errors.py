"""What can go wrong in the bot that is neither a user's mistake nor a bug."""


class StartError(Exception):
    """The bot cannot start. The message is one line for the operator."""


class BusyError(Exception):
    """There is no room for the request now."""

    def __init__(self, reason: str, retry_in: float, *, for_everyone: bool = True) -> None:
        super().__init__(reason)
        self.reason = reason
        self.retry_in = retry_in
        self.for_everyone = for_everyone


class OverrunError(Exception):
    """A job ran past its deadline or its memory, or took its worker down with it."""


class StoreUnavailableError(Exception):
    """The database cannot be reached."""


class UndeliveredError(Exception):
    """Discord did not take a message."""
