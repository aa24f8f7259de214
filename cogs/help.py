"""/help"""

from discord import app_commands
from discord.ext import commands

from bot.chat import Visit, action, handled, run_command
from bot.ui import Card
from bot.ui.help import tour_card


class Help(commands.Cog):
    @app_commands.command(description="A short guided tour, with examples that you can run")
    @handled
    async def help(self, visit: Visit) -> Card:
        visit.private = True
        return tour_card(visit.pen, 0)


@action("tour", updates=True)
async def tour(visit: Visit, page: int) -> Card:
    return tour_card(visit.pen, page)


@action("example")
async def example(visit: Visit, name: str) -> Card | None:
    """Run the real command, with its defaults."""
    return await run_command(visit, name)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Help())
