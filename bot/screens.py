"""The three ways in which a board gets onto the screen."""

from dataclasses import replace

import aiohttp
import discord

from bot.exchange import Exchange, delivering
from bot.matches.duel import NO_SERVER, Duel, Place
from bot.views.board import board


async def edit_clicked(exchange: Exchange, duel: Duel) -> Place:
    """A click brings its own token, so this works wherever the board is, however old."""
    await exchange.edit(board(duel))
    message = exchange.interaction.message
    return _here(exchange, duel, message.id if message else None)


class NewBoard:
    """Posts a board the first time, and edits it after that."""

    def __init__(self, exchange: Exchange) -> None:
        self._exchange = exchange
        self._message_id: int | None = None

    async def __call__(self, duel: Duel) -> Place:
        if self._message_id:
            await self._exchange.edit(board(duel), self._message_id)
        else:
            self._message_id = await self._exchange.send(board(duel), private=False)
        return _here(self._exchange, duel, self._message_id)


async def edit_in_channel(client: discord.Client, duel: Duel) -> Place:
    """Best effort. A message that is gone or forbidden is not tried again until it is clicked."""
    place = duel.place
    if place.message_id is None:
        return place
    message = _message(client, place.channel_id, place.message_id)
    with delivering():
        try:
            await message.edit(**board(duel).for_editing())
        except discord.HTTPException as error:
            if error.status == 429 or error.status >= 500:
                raise
            return replace(place, message_id=None)
    return place


async def board_is_gone(client: discord.Client, place: Place) -> bool:
    """False if in doubt, as where the bot may not read the channel."""
    if place.message_id is None:
        return True
    if place.guild_id != NO_SERVER and client.get_guild(place.guild_id) is None:
        return False  # Asking would only earn a refusal.
    try:
        await _message(client, place.channel_id, place.message_id).fetch()
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        return isinstance(error, discord.NotFound)
    return False


def _message(client: discord.Client, channel_id: int, message_id: int) -> discord.PartialMessage:
    return client.get_partial_messageable(channel_id).get_partial_message(message_id)


def _here(exchange: Exchange, duel: Duel, message_id: int | None) -> Place:
    channel_id = exchange.interaction.channel_id or duel.place.channel_id
    return Place(duel.place.guild_id, channel_id, message_id)
