"""`python -m tests.support.smoke PYTHON`: the bot installed for PYTHON answers /solve."""

import asyncio
import sys
import tempfile
from pathlib import Path

from tests.support.process import BotProcess
from tests.support.standin import StandIn


async def answer_of(python, folder):
    async with StandIn() as discord:
        bot = BotProcess(discord, folder, command=(python, "-m", "bot"))
        try:
            await bot.start()
            return (await discord.slash(1, "solve", game="coins", n="12")).text
        finally:
            await bot.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as empty:
        answer = asyncio.run(answer_of(Path(sys.argv[1]).absolute(), Path(empty)))
    print(answer)
    sys.exit("The first player wins" not in answer)
