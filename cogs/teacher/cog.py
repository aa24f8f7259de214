"""/teacher. Discord hides it from students, but a server can undo that, so each change checks."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.chat import Asker, Audience, Name, Passage, Visit, action, run_action, slash
from bot.core import removing
from bot.core.rules import set_switch
from bot.core.sources import list_sources
from bot.errors import UserError
from bot.ui import Card
from bot.ui.notices import removed_card
from cogs.teacher import cards, changes
from cogs.teacher.channels import AnyChannel, WithAModel, can_see, visible_thread
from cogs.teacher.groups import compare_groups, groups_card


@app_commands.default_permissions(manage_channels=True)
class Teacher(commands.GroupCog, group_name="teacher", description="Controls for teachers"):
    @slash("Empty this channel's model, or clear its scoreboard", Audience.SENDER)
    async def reset(self, visit: Visit) -> Card:
        visit.caller.require_teacher()
        return cards.reset_question(len(await list_sources(visit.caller)))

    @slash(
        "Let only teachers change the model, here and in threads",
        Audience.EVERYONE,
        locked="False lets everyone train again",
    )
    async def lock(self, asker: Asker, locked: bool = True) -> Card:
        await changes.set_lock(asker.caller, locked)
        return replace(cards.lock_card(locked), data={"locked": locked})

    @slash(
        "Make a source count more, or less",
        Audience.EVERYONE,
        source="The source to weight",
        weight="How many times it counts. 0 switches it off",
    )
    async def weight(
        self, asker: Asker, source: Name, weight: Range[int, 0, changes.HEAVIEST]
    ) -> Card:
        return cards.weight_card(asker.pen, await changes.weigh(asker.caller, source, weight))

    @slash(
        "Add another channel's sources to this one",
        Audience.EVERYONE,
        channel="The channel or thread to copy from",
    )
    async def copy(
        self, visit: Visit, channel: app_commands.Transform[AnyChannel, WithAModel]
    ) -> Card:
        visit.caller.require_teacher()
        if not await can_see(visit.interaction, channel):
            raise UserError(
                "You can copy only from a channel in this server that you can see. For somebody "
                "else's private thread, mention the bot there first, so that it can check."
            )
        return cards.copied_card(visit.pen, await changes.copy(visit.caller, str(channel.id)))

    @slash(
        "See or change which words are masked",
        Audience.SENDER,
        add="Words or phrases to mask, with commas between",
        allow="Words or phrases never to mask, with commas between",
        enabled="False turns the filter off",
    )
    async def filter(
        self, asker: Asker, add: Name = "", allow: Name = "", enabled: bool | None = None
    ) -> Card:
        word_filter = await changes.change_filter(asker.caller, add, allow, enabled)
        return cards.filter_card(asker.pen, word_filter)

    @slash(
        "Turn playful replies on or off, here and in threads",
        Audience.EVERYONE,
        enabled="False turns them off",
    )
    async def replies(self, asker: Asker, enabled: bool) -> Card:
        await set_switch(asker.caller, "replies", enabled)
        return replace(cards.replies_card(enabled), data={"enabled": enabled})

    @slash("See which ideas the class has got, from the quizzes", Audience.SENDER)
    async def marks(self, visit: Visit) -> Card | None:
        return await run_action(visit, "marks")

    @slash(
        "Put this channel's threads side by side",
        Audience.EVERYONE,
        text="A text that no group has seen, to rank their models on",
        words="How many of each group's own words count in the ranking",
    )
    async def groups(
        self, visit: Visit, text: Passage = "", words: Range[int, 1, 1_000] = 100
    ) -> Card:
        threads: list[discord.Thread] = []

        async def name_if_visible(number: str) -> str | None:
            if thread := await visible_thread(visit.interaction, number):
                threads.append(thread)
            return thread.name if thread else None

        groups = await compare_groups(visit.caller, text, words, name_if_visible)
        if any(thread.is_private() for thread in threads):
            await visit.address(Audience.SENDER)
        return groups_card(visit.pen, groups)


@action("reset", Audience.IN_PLACE)
async def reset(visit: Visit) -> Card:
    return removed_card(visit.pen, await removing.reset(visit.caller))


@action("cancel", Audience.IN_PLACE)
async def cancel(visit: Visit) -> Card:
    return Card("Cancelled", ["Nothing was changed."])


@action("unlock", Audience.IN_PLACE)
async def unlock(visit: Visit) -> Card:
    await changes.set_lock(visit.caller, False)
    return cards.lock_card(False)


@action("adopt", Audience.EVERYONE)
async def adopt(visit: Visit) -> Card:
    return cards.copied_card(visit.pen, await changes.adopt(visit.caller))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Teacher())
