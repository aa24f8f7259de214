"""/forget-me, its button and its twin."""

import click
from discord.ext import commands

from bot.chat import Audience, Visit, action, slash
from bot.chat.client import Client
from bot.cli.terminal import Terminal, twin
from bot.ui import Card
from cogs.privacy.cards import forget_question, forgotten_card
from cogs.privacy.forgetting import belongings, forget
from cogs.privacy.sweeping import Sweeper


class Privacy(commands.Cog):
    @slash("Delete all that you sent. It asks first", Audience.SENDER)
    async def forget_me(self, visit: Visit) -> Card:
        return forget_question(visit.pen, await belongings(visit.caller, visit.interaction.user.id))


@action("forget", Audience.IN_PLACE)
async def confirm(visit: Visit) -> Card:
    return forgotten_card(visit.pen, await forget(visit.caller, visit.interaction.user.id))


@twin("forget-me", changes=True, needs_database=True)
@click.argument("user_id", type=click.IntRange(1, 2**63 - 1))
async def forget_me_twin(terminal: Terminal, user_id: int) -> None:
    """Delete all that a Discord user sent, without asking, for one who cannot use /forget-me."""
    terminal.show(forgotten_card(terminal.pen, await forget(terminal.caller, user_id)))


async def setup(bot: Client) -> None:
    await bot.add_cog(Privacy())
    await bot.add_cog(Sweeper(bot))
