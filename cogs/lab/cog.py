"""The /lab group, which takes the commands of every other file and folder here."""

from importlib import import_module

from discord import app_commands
from discord.ext import commands

from bot.chat.features import modules_in


class Lab(
    commands.GroupCog, group_name="lab", description="Experiments on how large models behave"
):
    def __init__(self) -> None:
        assert self.app_command
        for lab in modules_in("cogs.lab").values():
            for each in vars(import_module(lab)).values():
                if isinstance(each, app_commands.Command):
                    self.app_command.add_command(each)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Lab())
