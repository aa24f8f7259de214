"""Blanking the public messages that show a source which has been taken down."""

import asyncio
from collections.abc import Collection
from contextlib import suppress

import aiohttp
import discord

from bot.chat.client import Client
from bot.chat.messages import Message
from bot.errors import StorageError
from bot.store import cards
from bot.store.cards import Posted
from bot.store.sources import Place, missing_sources
from bot.ui.notices import blank_card

_THREAD_IS_ARCHIVED = 50083


async def watch_card(client: Client, place: Place, message: int, sources: Collection[int]) -> None:
    """Remember what a public message shows. One of its sources may have gone already."""
    services = client.services
    with suppress(StorageError):
        async with services.activity.write_access() as connection:
            await cards.set_sources(connection, place, message, sources)
        if gone := await missing_sources(services.models.reader, sources):
            async with services.activity.write_access() as connection:
                await cards.mark_due(connection, gone)
            await blank_cards(client, gone)


async def blank_cards(client: Client, sources: Collection[int]) -> list[Posted]:
    """Returns those that could not be reached, which the hourly sweep tries again."""
    try:
        due = await cards.cards_due(client.services.activity.reader, sources)
    except StorageError:
        return []
    by_channel: dict[str, list[Posted]] = {}
    for card in due:
        by_channel.setdefault(card.channel, []).append(card)
    left = await asyncio.gather(
        *(_blank_in_one_channel(client, due) for due in by_channel.values())
    )
    return [card for unreached in left for card in unreached]


async def _blank_in_one_channel(client: Client, due: list[Posted]) -> list[Posted]:
    """What stops one edit would stop the rest, and Discord bans a bot that is refused too often."""
    for done, card in enumerate(due):
        try:
            with suppress(discord.NotFound):  # somebody has deleted it
                await _blank(client, card)
        except (discord.HTTPException, aiohttp.ClientError, OSError):
            return due[done:]
        with suppress(StorageError):
            async with client.services.activity.write_access() as connection:
                await cards.drop_card(connection, card.message)
    return []


async def _blank(client: Client, card: Posted) -> None:
    message = client.get_partial_messageable(int(card.channel)).get_partial_message(card.message)
    blank = Message(blank_card())
    try:
        await message.edit(**blank.parts(editing=True))
    except discord.HTTPException as error:
        if error.code != _THREAD_IS_ARCHIVED:
            raise
        await client.http.edit_channel(int(card.channel), archived=False)
        await message.edit(**blank.parts(editing=True))
