"""Blanking the Learnt card of a source that has been taken down."""

import aiohttp
import discord

from bot.chat.client import Client
from bot.chat.messages import Message
from bot.ui.control import blank_card
from bot.usecases.removing import cards_to_blank, drop_card


async def blank_cards(client: Client, already_replaced: discord.Message | None = None) -> None:
    """If Discord cannot be reached, the hourly sweep tries again."""
    if already_replaced:
        await drop_card(client.services, already_replaced.id)
    async with client.services.workers.turn("blanking"):
        for channel, number in await cards_to_blank(client.services):
            message = client.get_partial_messageable(int(channel)).get_partial_message(number)
            try:
                await message.edit(**Message(blank_card()).parts(editing=True))
            except (discord.NotFound, discord.Forbidden):
                pass  # it is gone, or out of reach for good
            except (discord.HTTPException, aiohttp.ClientError, OSError):
                return
            await drop_card(client.services, number)
