"""The yardstick for the round trip: a discord.py bot that replies with a constant."""

import os

import discord

client = discord.Client(intents=discord.Intents(guilds=True))
tree = discord.app_commands.CommandTree(client)


@tree.command()
async def solve(interaction: discord.Interaction, game: str, n: str) -> None:
    await interaction.response.send_message("The first player wins")


if __name__ == "__main__":
    # The token is the stand-in's, and tests/support/redirect points this module at it.
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
