"""/lesson"""

import asyncio
from contextlib import suppress

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.chat import Audience, Visit, slash
from bot.chat.client import Client
from bot.chat.commands import commands_in
from bot.chat.visit import caller_of
from bot.config import Settings
from bot.core import Caller
from bot.errors import UserError
from bot.ui import Card
from cogs.lesson import learning, teaching  # noqa: F401 (they register their buttons)
from cogs.lesson.board import Board
from cogs.lesson.files import lesson_files, read_lesson
from cogs.lesson.pack import pack_card
from cogs.lesson.quiz import buttons  # noqa: F401


@app_commands.default_permissions(manage_channels=True)
class Lessons(commands.GroupCog, group_name="lesson", description="Lessons that run themselves"):
    @slash("Run a lesson in this channel, from one card", Audience.EVERYONE, lesson="Its number")
    async def start(self, visit: Visit, lesson: Range[int, 1, 99]) -> None:
        _require_a_class(visit.caller)
        await teaching.start(visit, lesson)

    @slash("End the lesson, and put the channel back as it was", Audience.SENDER)
    async def end(self, visit: Visit) -> Card:
        _require_a_class(visit.caller)
        return await teaching.end(visit)

    @slash("Get a lesson's slides, worksheet and key", Audience.SENDER, lesson="Its number")
    async def pack(self, visit: Visit, lesson: Range[int, 1, 99]) -> Card:
        _require_a_class(visit.caller)
        return await pack_card(visit, lesson, commands_in(visit.client.tree))

    @start.autocomplete("lesson")
    @pack.autocomplete("lesson")
    async def lessons(self, interaction: discord.Interaction, typed: str) -> list[Choice[int]]:
        names = await asyncio.to_thread(_names, caller_of(interaction).services.settings)
        wanted = str(typed).strip().casefold()
        return [Choice(name=name, value=n) for n, name in names if wanted in name.casefold()][:25]


def _require_a_class(caller: Caller) -> None:
    """In a DM anyone counts as the teacher."""
    caller.require_teacher()
    if caller.place.server is None:
        raise UserError("Lessons are for a class's channel, in a server.")


def _names(settings: Settings) -> list[tuple[int, str]]:
    names = []
    for number in lesson_files(settings):
        name = f"Lesson {number}: its file has a mistake"
        with suppress(UserError):  # starting it says what the mistake is
            name = read_lesson(settings, number).name
        names.append((number, name))
    return names


async def setup(bot: Client) -> None:
    await bot.add_cog(Lessons())
    await bot.add_cog(Board(bot))
