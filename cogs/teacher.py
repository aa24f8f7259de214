"""/teacher. Discord hides it from students, but a server can undo that: use cases check again."""

import asyncio
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import Name, Passage, Visit, action, described, handled
from bot.chat.client import Client
from bot.chat.names import display_names
from bot.errors import UserError
from bot.ui import Card, control
from bot.ui.groups import groups_card
from bot.ui.quiz import marks_card
from bot.usecases import games, removing, rules, sources
from bot.usecases.groups import compare_groups
from bot.usecases.quiz import class_marks

AnyChannel = app_commands.AppCommandChannel | app_commands.AppCommandThread


class WithAModel(app_commands.Transformer[Client]):
    """Offers only channels in which a command can be typed: no category, and no forum."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        names = "text news voice public_thread private_thread news_thread".split()
        return [discord.ChannelType[name] for name in names]

    async def transform(self, interaction: discord.Interaction, value: AnyChannel) -> AnyChannel:
        return value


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
        self, visit: Visit, source: Name, weight: app_commands.Range[int, 0, sources.HEAVIEST]
    ) -> Card:
        return control.weight_card(visit.pen, await sources.weigh(visit.caller, source, weight))

    @described(channel="The channel or thread to copy from")
    @app_commands.command(description="Add another channel's sources to this one")
    @handled
    async def copy(
        self, visit: Visit, channel: app_commands.Transform[AnyChannel, WithAModel]
    ) -> Card:
        visit.caller.require_teacher()
        if not await _can_see(visit.interaction, channel):
            raise UserError(
                "You can copy only from a channel in this server that you can see. For somebody "
                "else's private thread, mention the bot there first, so that it can check."
            )
        return control.copied_card(visit.pen, await sources.copy(visit.caller, str(channel.id)))

    @described(
        add="Words or phrases to mask, with commas between",
        allow="Words or phrases never to mask, with commas between",
        enabled="False turns the filter off",
    )
    @app_commands.command(description="See or change which words are masked")
    @handled
    async def filter(
        self, visit: Visit, add: Name = "", allow: Name = "", enabled: bool | None = None
    ) -> Card:
        visit.private = True
        return control.filter_card(
            visit.pen, await rules.change_filter(visit.caller, add, allow, enabled)
        )

    @described(enabled="False turns them off")
    @app_commands.command(description="Turn playful replies on or off, here and in threads")
    @handled
    async def replies(self, visit: Visit, enabled: bool) -> Card:
        await rules.set_switch(visit.caller, "replies", enabled)
        return control.replies_card(enabled)

    @app_commands.command(description="See which ideas the class has got, from the quizzes")
    @handled
    async def marks(self, visit: Visit) -> Card:
        visit.private = True
        marks = await class_marks(visit.caller)
        names = await display_names(visit.interaction, {mark.student for mark in marks}, 120)
        return await asyncio.to_thread(marks_card, visit.pen, marks, names)

    @described(text="A text that no group has seen, to rank their models on")
    @app_commands.command(description="Put this channel's threads side by side")
    @handled
    async def groups(self, visit: Visit, text: Passage = "") -> Card:
        return groups_card(
            visit.pen, await compare_groups(visit.caller, text, partial(_thread_name, visit))
        )


@action("reset", updates=True)
async def reset(visit: Visit) -> None:
    removal = await removing.reset(visit.caller)
    await visit.send(control.removed_card(visit.pen, removal))
    await visit.blank_cards_of(removal.taken_down)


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
        not isinstance(channel, app_commands.AppCommandThread)
        or channel.type is not discord.ChannelType.private_thread
    ):
        return True
    # The bot cannot list the members of a thread that it is not in.
    is_theirs = channel.permissions.manage_threads or channel.owner_id == interaction.user.id
    return is_theirs or await _is_in(interaction, channel.id)


async def _thread_name(visit: Visit, number: str) -> str | None:
    """None if the teacher cannot see it."""
    interaction = visit.interaction
    try:
        thread = visit.client.get_channel(int(number)) or await visit.client.fetch_channel(
            int(number)
        )
    except (discord.NotFound, discord.Forbidden):
        return None
    assert isinstance(thread, discord.Thread)
    if thread.is_private():
        if not (interaction.permissions.manage_threads or await _is_in(interaction, thread.id)):
            return None
        visit.caller.must_whisper = True  # the class may not see it
    return thread.name


async def _is_in(interaction: discord.Interaction, thread: int) -> bool:
    try:
        await interaction.client.http.get_thread_member(thread, interaction.user.id)
    except (discord.NotFound, discord.Forbidden):
        return False
    return True


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Teacher())
