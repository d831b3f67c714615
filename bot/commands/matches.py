"""/matches."""

from discord import app_commands

from bot.commands.routing import guarded, on
from bot.controls import Action
from bot.exchange import Exchange
from bot.matches import transitions
from bot.screens import NewBoard, board_is_gone
from bot.views.matches import MOST_LISTED, matches_message


@app_commands.command(description="List your running matches, and post a lost board again")
@guarded
async def matches(exchange: Exchange) -> None:
    exchange.private = True
    services = exchange.services
    duels = (await services.store.duels.live_of(exchange.user))[:MOST_LISTED]
    await exchange.send(matches_message(duels, exchange.user, exchange.guild))
    for duel in duels:
        here = duel.place.guild_id == exchange.guild
        if here and await board_is_gone(exchange.interaction.client, duel.place):
            await services.referee.act(duel.id, None, NewBoard(exchange))


@on(Action.REPOST)
async def repost(exchange: Exchange, duel_id: int) -> None:
    referee = exchange.services.referee
    transitions.seat_of(await referee.load(duel_id), exchange.user)
    await referee.act(duel_id, None, NewBoard(exchange))
