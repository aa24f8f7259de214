"""Finding the features. They are found by where their files are, so no list names them."""

import pkgutil
from collections.abc import Iterator
from importlib import import_module

from discord import app_commands
from discord.ext import commands

from bot.chat.commands import Command

Declared = Command | app_commands.Group


def modules_in(package: str) -> dict[str, str]:
    """Each file, and each folder's cog.py, by the name of that file or folder."""
    found = pkgutil.iter_modules(import_module(package).__path__)
    return {
        each.name: f"{package}.{each.name}" + (".cog" if each.ispkg else "")
        for each in found
        if each.name != "cog"
    }


def declared_in(module: str) -> Iterator[Declared]:
    """The commands and groups that a feature would give the bot, without a bot."""
    for each in vars(import_module(module)).values():
        if isinstance(each, commands.CogMeta) and issubclass(each, commands.GroupCog):
            yield from filter(None, [each().app_command])
        elif isinstance(each, commands.CogMeta) and each.__cog_app_commands__:
            yield from each().get_app_commands()


def declared_commands() -> dict[str, Command]:
    """Every slash command by its full name, without a bot."""
    declared = (each for feature in modules_in("cogs").values() for each in declared_in(feature))
    return {
        command.qualified_name: command
        for each in declared
        for command in getattr(each, "commands", [each])
    }
