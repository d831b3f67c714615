"""Logging to standard error, with the token kept out."""

import logging

from bot.settings import Settings


class _Redacting(logging.Formatter):
    def __init__(self, secret: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secret = secret

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._secret, "[token]")


def start_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(settings.token))
    level = logging.getLevelNamesMapping()[settings.log_level]
    # At DEBUG the libraries log whole payloads, with interaction tokens and users' text.
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(level)
    logging.getLogger("discord.gateway").setLevel(max(level, logging.INFO))
