"""People's display names."""

import asyncio
from contextlib import suppress

import discord


async def display_names(
    interaction: discord.Interaction, users: set[int], seconds: float = 2
) -> dict[int, str]:
    """Prattle stores no names, so it asks Discord for them, and makes do with those that come."""
    names = {interaction.user.id: interaction.user.display_name}

    async def look_up(guild: discord.Guild, user: int) -> None:
        with suppress(discord.HTTPException):
            names[user] = (await guild.fetch_member(user)).display_name

    if guild := interaction.guild:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await asyncio.gather(*(look_up(guild, user) for user in users - names.keys()))
    return names
