"""People's display names."""

import asyncio
import re
from contextlib import suppress
from dataclasses import replace
from typing import cast

import aiohttp
import discord

from bot.chat.client import Client
from bot.ui import Card, Pen

_IDS_A_REQUEST = 100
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
    client, guild, found = cast(Client, interaction.client), interaction.guild, {}
    if guild:
        with suppress(TimeoutError, aiohttp.ClientError, OSError):
            async with asyncio.timeout(seconds):
                await _meet(client, guild, users - {interaction.user.id})
        found = {user: member for user in users if (member := client.met.get((guild.id, user)))}
    return {**found, interaction.user.id: interaction.user}


async def _meet(client: Client, guild: discord.Guild, users: set[int]) -> None:
    """One at a time, so that thirty students who ask at once cost one request."""
    async with client.services.workers.turn("names", guild.id):
        unmet = [user for user in users if (guild.id, user) not in client.met]
        for start in range(0, len(unmet), _IDS_A_REQUEST):
            asked = unmet[start : start + _IDS_A_REQUEST]
            members = await guild.query_members(user_ids=asked, limit=_IDS_A_REQUEST, cache=False)
            client.met.update({(guild.id, user): None for user in asked})
            client.met.update({(guild.id, member.id): member for member in members})
