"""Wordle in discord-games, under simcord: the milliseconds from each guess to its new board."""

import asyncio
import json
import sys
from random import Random

import discord
import simcord
from discord.ext import commands
from discord_games import Wordle

from benchmarks.harness.stamps import until_shown

GUESSES = 5  # A sixth would end the game.


async def guesses(seed: int, games: int) -> list[float]:
    intents = discord.Intents.default()
    intents.message_content = True
    bot, random, words, times = commands.Bot("!", intents=intents), Random(seed), Wordle()._valid_words, []

    @bot.command()
    async def wordle(context: commands.Context[commands.Bot], answer: str) -> None:
        await Wordle(answer).start(context)

    async with simcord.run(bot) as env:
        guild = env.create_guild("Parlor")
        channel, ann = guild.create_text_channel("games"), guild.add_member(env.create_user("ann"))
        for _ in range(games):
            answer, *wrong = random.sample(words, 1 + GUESSES)
            await ann.send(channel, f"!wordle {answer}")
            for guess in wrong:
                times.append(await until_shown(env, ann.send(channel, guess), call="POST"))
                if not channel.last_message.attachments:
                    raise SystemExit("Wordle's board came without its picture.")
            await ann.send(channel, "stop")
    return times


if __name__ == "__main__":
    print(json.dumps(asyncio.run(guesses(**json.load(sys.stdin)))))
