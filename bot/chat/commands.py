"""Declaring a slash command, once. Its twin, its line in /help and its reference come from this."""

import functools
import inspect
from collections.abc import Awaitable, Callable
from typing import Any, cast

import discord
from discord import app_commands

from bot.chat.options import describe
from bot.chat.said import said_to
from bot.chat.serving import serve
from bot.chat.visit import Asker, Audience, Visit
from bot.ui import Card

Command = app_commands.Command[Any, ..., None]
Handler = Callable[..., Awaitable[Card | None]]


def slash(
    description: str, audience: Audience = Audience.LOOK_UP, /, **own_options: str
) -> Callable[[Handler], Command]:
    """Make an ordinary discord.py command from a function that takes an Asker and returns a Card.

    `own_options` describes the options that options.py does not.
    """

    def declare(handler: Handler) -> Command:
        @functools.wraps(handler)
        async def callback(*arguments: Any, **options: Any) -> None:
            *cog, interaction = arguments
            said = said_to(handler, options)
            await serve(interaction, audience, lambda visit: handler(*cog, visit, **options), said)

        command: Command = app_commands.Command(
            name=handler.__name__.replace("_", "-"),
            description=description,
            callback=callback,
            extras={"audience": audience},
        )
        describe(command, own_options)
        return command

    return declare


def handler_of(command: Command) -> Handler:
    """The function as it was written, with its cog already given."""
    handler = cast(Handler, inspect.unwrap(command.callback))
    return handler.__get__(command.binding) if command.binding else handler


def needs_discord(command: Command) -> bool:
    first, *_ = inspect.signature(handler_of(command)).parameters.values()
    return first.annotation is not Asker


def commands_in(tree: app_commands.CommandTree[Any]) -> dict[str, Command]:
    """By their full names, such as "lab beam"."""
    return {
        command.qualified_name: command
        for command in tree.walk_commands(type=discord.AppCommandType.chat_input)
        if isinstance(command, app_commands.Command)
    }


async def run_command(visit: Visit, name: str, **options: object) -> Card | None:
    """Run a slash command from a button, as publicly as if it had been typed."""
    command = commands_in(visit.client.tree)[name]
    await visit.address(command.extras["audience"])
    return await handler_of(command)(visit, **options)
