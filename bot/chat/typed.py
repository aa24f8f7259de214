"""A slash command written out on one line, such as: /predict context:ate a temperature:hot"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from discord import AppCommandOptionType, app_commands

from bot.chat.commands import Command
from bot.errors import UserError, shorten

_OPTION_NAME = re.compile(r"(?:^|\s+)([a-z_]+):(?=\S)")


class TypedCommand(NamedTuple):
    name: str
    options: dict[str, str | int | bool]


def read_command(line: str, commands: Mapping[str, Command]) -> TypedCommand:
    """Words that come before any option's name go to the first option."""
    typed = line.strip().removeprefix("/") + " "
    name = next((name for name in commands if typed.lower().startswith(f"{name} ")), None)
    if name is None:
        raise UserError(f"“{shorten(line)}” is not one of Prattle's commands.")
    parameters = {each.name: each for each in commands[name].parameters}
    unnamed, options = split_options(typed[len(name) :])
    if unnamed:
        options = {next(iter(parameters), unnamed): unnamed} | options
    if unknown := options.keys() - parameters.keys():
        raise UserError(f"/{name} has no option called “{shorten(min(unknown))}”.")
    for each in parameters.values():
        if each.required and each.name not in options:
            raise UserError(f"/{name} needs its {each.name} option.")
    return TypedCommand(name, {key: _value(parameters[key], text) for key, text in options.items()})


def split_options(text: str) -> tuple[str, dict[str, str]]:
    """What comes before the first option, and each option's text."""
    unnamed, *parts = _OPTION_NAME.split(text.strip())
    return unnamed, dict(zip(parts[::2], parts[1::2], strict=True))


def _value(parameter: app_commands.Parameter, text: str) -> str | int | bool:
    choices = [str(choice.value) for choice in parameter.choices]
    match parameter.type:
        case AppCommandOptionType.string if text in choices or not choices:
            return text
        case AppCommandOptionType.boolean if text.lower() in ("true", "false"):
            return text.lower() == "true"
        case AppCommandOptionType.integer if re.fullmatch("[0-9]{1,15}", text):
            if (parameter.min_value or 0) <= int(text) <= (parameter.max_value or int(text)):
                return int(text)
    advice = f" Pick {', '.join(choices)}." if choices else ""
    raise UserError(f"The {parameter.name} option cannot be “{shorten(text)}”.{advice}")
