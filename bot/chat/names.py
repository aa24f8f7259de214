"""People's display names."""

import asyncio
import re
from contextlib import suppress
from dataclasses import replace

import discord

from bot.ui import Card, Pen

_PERSON = re.compile(r"<@(\d+)>")  # only Pen.person writes this: users' own text is escaped


async def with_names(interaction: discord.Interaction, pen: Pen, card: Card) -> Card:
    """A mention in an embed shows as a number on a phone that has not met that person."""
    if not (users := set(map(int, _PERSON.findall(card.text)))):
        return card
    names = await display_names(interaction, users)

    def name(person: re.Match[str]) -> str:
        return pen.text(names[user], 40) if (user := int(person[1])) in names else person[0]

    return replace(card, lines=[_PERSON.sub(name, line) for line in card.lines])


async def display_names(interaction: discord.Interaction, users: set[int]) -> dict[int, str]:
    found = await people(interaction, users)
    return {user: person.display_name for user, person in found.items()}


async def people(
    interaction: discord.Interaction, users: set[int], seconds: float = 2
) -> dict[int, discord.User | discord.Member]:
    """Prattle stores no names, so it asks Discord for them, and makes do with those that come."""
    found = {interaction.user.id: interaction.user}

    async def look_up(guild: discord.Guild, user: int) -> None:
        with suppress(discord.HTTPException):
            found[user] = await guild.fetch_member(user)

    if guild := interaction.guild:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await asyncio.gather(*(look_up(guild, user) for user in users - found.keys()))
    return found
