"""/help."""

from discord import app_commands

from bot.commands.routing import guarded
from bot.exchange import Exchange
from bot.views.help import HELP


@app_commands.command(name="help", description="What I can do, and how to type a rule")
@guarded
async def help_(exchange: Exchange) -> None:
    await exchange.send(HELP, private=True)
