"""Terminal twins, made from the slash commands themselves."""

import inspect
from collections.abc import Callable
from typing import Any

import click
from discord import AppCommandOptionType, app_commands
from discord.utils import MISSING

from bot.chat import Audience
from bot.chat.commands import Command, handler_of, needs_discord
from bot.chat.features import Declared
from bot.chat.said import text_kind
from bot.cli.terminal import NAME, PASSAGE, WRITTEN, Terminal, argument, with_terminal

_LARGEST_NUMBER = 2**53  # as in Discord
_TEXT_TYPES = {"prompt": click.STRING, "passage": PASSAGE, "name": NAME}


def twin_of(declared: Declared) -> click.Command | None:
    """None if it needs a class, or Discord."""
    if isinstance(declared, app_commands.Group):
        twins = [twin for each in declared.commands if (twin := twin_of(each))]
        return click.Group(declared.name, twins, help=f"{declared.description}.") if twins else None
    if written := WRITTEN.get(declared.qualified_name):
        return written
    return None if needs_discord(declared) else _derived(declared)


def _derived(command: Command) -> click.Command:
    handler = handler_of(command)

    async def run(terminal: Terminal, **options: Any) -> None:
        if card := await handler(terminal, **options):
            terminal.show(card)

    is_look_up = command.extras["audience"] is Audience.LOOK_UP
    twin = with_terminal("picture" if is_look_up else "", changes=not is_look_up)(run)
    signature, parameters = inspect.signature(handler).parameters, command.parameters
    kinds = {each.name: _type_of(each, signature[each.name].annotation) for each in parameters}
    # What must be given, and what is said to the model, need no name before them.
    by_place = [each for each in parameters if each.required or kinds[each.name] is click.STRING]
    for each in reversed(parameters):
        kind = kinds[each.name]
        if each in by_place:
            takes_every_word = len(by_place) == 1 and kind is click.STRING
            words = -1 if takes_every_word else 1
            twin = argument(each.name, type=kind, required=each.required, nargs=words)(twin)
        else:
            twin = _option(each, kind)(twin)
    return click.command(command.name, help=f"{command.description}.")(twin)


def _option(parameter: app_commands.Parameter, kind: Any) -> Callable[[Any], Any]:
    flag, about = f"--{parameter.name}", f"{parameter.description}."
    if parameter.default is False:
        return click.option(flag, is_flag=True, help=about)
    default = None if parameter.default is MISSING else parameter.default  # discord.py's None
    return click.option(flag, type=kind, default=default, help=about)


def _type_of(parameter: app_commands.Parameter, annotation: Any) -> Any:
    if parameter.choices:
        return click.Choice([choice.value for choice in parameter.choices])
    if parameter.type is AppCommandOptionType.string:
        return _TEXT_TYPES[text_kind(annotation)]
    if parameter.type is AppCommandOptionType.integer:
        return click.IntRange(parameter.min_value, parameter.max_value or _LARGEST_NUMBER)  # type: ignore[arg-type]
    return {AppCommandOptionType.boolean: bool, AppCommandOptionType.number: float}[parameter.type]
