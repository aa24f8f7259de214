"""/help"""

from discord import app_commands
from discord.ext import commands

from bot.chat import Visit, action, handled
from bot.steering.temperature import NAMED
from bot.ui import Card
from bot.ui.help import commands_card, glossary_card, help_card
from bot.ui.tour import tour_card
from bot.usecases.tour import tour_examples


class Help(commands.Cog):
    @app_commands.command(description="How to begin, a tour and a glossary")
    @handled
    async def help(self, visit: Visit) -> Card:
        visit.private = True
        return help_card(visit.pen)


@action("help", updates=True)
async def back_to_help(visit: Visit) -> Card:
    return help_card(visit.pen)


@action("commands", updates=True)
async def all_commands(visit: Visit) -> Card:
    return commands_card(visit.pen)


@action("glossary", updates=True)
async def glossary(visit: Visit) -> Card:
    return glossary_card(visit.pen)


@action("tour", updates=True)
async def tour(visit: Visit, page: int, heat: str = "normal", seed: int = 0) -> Card:
    return tour_card(visit.pen, page, await tour_examples(visit.caller, NAMED[heat], seed or None))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Help())
