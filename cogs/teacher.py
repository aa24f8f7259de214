"""/teacher. Discord hides it from students, but a server can undo that: use cases check again."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import Visit, action, described, handled
from bot.chat.blanking import blank_cards
from bot.errors import UserError
from bot.ui import Card, control
from bot.usecases import games, removing, rules, sources

AnyChannel = app_commands.AppCommandChannel | app_commands.AppCommandThread


@app_commands.default_permissions(manage_channels=True)
class Teacher(commands.GroupCog, group_name="teacher", description="Controls for teachers"):
    @app_commands.command(description="Empty this channel's model, or clear its scoreboard")
    @handled
    async def reset(self, visit: Visit) -> Card:
        visit.private = True
        visit.caller.require_teacher()
        return control.reset_question(len(await sources.list_sources(visit.caller)))

    @described(locked="False lets everyone train again")
    @app_commands.command(description="Let only teachers change the model, here and in threads")
    @handled
    async def lock(self, visit: Visit, locked: bool = True) -> Card:
        await rules.set_lock(visit.caller, locked)
        return control.lock_card(locked)

    @described(source="The source to weight", weight="How many times it counts. 0 switches it off")
    @app_commands.command(description="Make a source count more, or less")
    @handled
    async def weight(
        self, visit: Visit, source: str, weight: app_commands.Range[int, 0, sources.HEAVIEST]
    ) -> Card:
        return control.weight_card(visit.pen, await sources.weigh(visit.caller, source, weight))

    @described(channel="The channel or thread to copy from")
    @app_commands.command(description="Add another channel's sources to this one")
    @handled
    async def copy(self, visit: Visit, channel: AnyChannel) -> Card:
        visit.caller.require_teacher()
        if not await _can_see(visit.interaction, channel):
            raise UserError("You can copy only from a channel in this server that you can see.")
        return control.copied_card(visit.pen, await sources.copy(visit.caller, str(channel.id)))

    @described(
        add="Words or phrases to mask, with commas between",
        allow="Words or phrases never to mask, with commas between",
        enabled="False turns the filter off",
    )
    @app_commands.command(description="See or change which words are masked")
    @handled
    async def filter(
        self, visit: Visit, add: str = "", allow: str = "", enabled: bool | None = None
    ) -> Card:
        visit.private = True
        return control.filter_card(
            visit.pen, await rules.change_filter(visit.caller, add, allow, enabled)
        )


@action("reset", updates=True)
async def reset(visit: Visit) -> None:
    await visit.send(control.removed_card(visit.pen, await removing.reset(visit.caller)))
    await blank_cards(visit.client)


@action("clear-scores", updates=True)
async def clear_scores(visit: Visit) -> Card:
    await games.clear_scores(visit.caller)
    return Card("Scoreboard cleared", ["The model has not changed."])


@action("cancel", updates=True)
async def cancel(visit: Visit) -> Card:
    return Card("Cancelled", ["Nothing was changed."])


@action("unlock", updates=True)
async def unlock(visit: Visit) -> Card:
    await rules.set_lock(visit.caller, False)
    return control.lock_card(False)


@action("adopt")
async def adopt(visit: Visit) -> Card:
    visit.private = False
    return control.copied_card(visit.pen, await sources.adopt(visit.caller))


async def _can_see(interaction: discord.Interaction, channel: AnyChannel) -> bool:
    """Discord sends the user's own permissions with a channel. A private thread needs more."""
    if channel.guild_id != interaction.guild_id or not channel.permissions.view_channel:
        return False
    if (
        channel.type is discord.ChannelType.private_thread
        and not channel.permissions.manage_threads
    ):
        try:
            await interaction.client.http.get_thread_member(channel.id, interaction.user.id)
        except (discord.NotFound, discord.Forbidden):
            return False
    return True


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Teacher())
