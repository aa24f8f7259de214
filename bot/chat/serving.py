"""What every command, button and form passes through: the checks, and the one error handler."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import aiohttp
import discord

from bot.chat.client import log_bug
from bot.chat.delivery import NOT_SENT
from bot.chat.visit import Audience, Visit
from bot.chat.which_source import ask_which
from bot.core import AmbiguousSourceError, CareError, Said, check_for_danger
from bot.core.rules import admit, rules_here
from bot.errors import DamageError, StorageError, UserError
from bot.ui import Card, DiscordPen
from bot.ui.problems import care_card, problem_card

log = logging.getLogger(__name__)

Handle = Callable[[Visit], Awaitable[Card | None]]


async def serve(
    interaction: discord.Interaction, audience: Audience, handle: Handle, said: Said
) -> None:
    """Run a handler and show its card, or tell the user what went wrong."""
    visit = Visit(interaction)
    waiting = asyncio.create_task(visit.keep_waiting())
    try:
        rules = await rules_here(visit.caller)
        visit.is_in_lesson = rules.in_lesson
        await visit.address(audience)
        await check_for_danger(visit.caller, said)
        visit.client.start_serving()
        visit.pen = DiscordPen(await admit(visit.caller, rules))
        if card := await handle(visit):
            await visit.send(card)
        if visit.is_in_lesson and interaction.command:
            visit.client.dispatch("typed_in_lesson", visit)
    except CareError as care:
        story = interaction.id if care.may_be_a_story else None
        if story:
            visit.client.held_stories[story] = (audience, handle)
        with suppress(*NOT_SENT):
            await visit.tell(care_card(care, story))
    except AmbiguousSourceError as error:
        with suppress(*NOT_SENT):
            await visit.tell(await ask_which(interaction, visit.caller, visit.pen, error.rows))
    except (Exception, asyncio.CancelledError) as error:
        in_thread = visit.caller.place.parent is not None
        with suppress(*NOT_SENT):
            await visit.tell(problem_card(visit.pen, as_user_error(error), in_thread))
        if isinstance(error, asyncio.CancelledError):
            raise
    finally:
        waiting.cancel()


def as_user_error(error: BaseException) -> UserError:
    if isinstance(error, StorageError) and not isinstance(error, DamageError):  # logged when found
        log.error("%s", error)
    if isinstance(error, UserError):
        return error
    if isinstance(error, asyncio.CancelledError):
        return UserError(
            "Prattle is restarting, and had to stop. A source is saved whole or not at all: "
            "check /model sources in a minute, and try again if you need to."
        )
    status = error.status if isinstance(error, discord.HTTPException) else None
    if isinstance(error, aiohttp.ClientError) or status not in (None, 400):
        log.warning("Discord did not take a reply (%s, status %s)", type(error).__name__, status)
        return UserError(
            "Discord did not take my reply. What you asked for may still have been done."
        )
    log_bug(error)
    return UserError("Something went wrong inside Prattle. It has been logged for the bot's host.")
