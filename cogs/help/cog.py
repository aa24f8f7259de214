"""/help: three commands first, and the rest a press away."""

from discord.ext import commands

from bot.chat import Audience, Visit, action, slash
from bot.chat.commands import commands_in
from bot.steering.temperature import NAMED
from bot.ui import Button, Card
from cogs.help.glossary import GLOSSARY
from cogs.help.tour import tour_card, tour_examples

_BACK = Button("Back to help", "help")


class Help(commands.Cog):
    @slash("How to begin, a tour and a glossary", Audience.SENDER)
    async def help(self, visit: Visit) -> Card:
        return await first_page(visit)


@action("help", Audience.IN_PLACE)
async def first_page(visit: Visit) -> Card:
    lines = [
        "Build a language model with your class, and look inside it.",
        "",
        "`/train` gives it some text to learn from.",
        "`/generate` writes a sentence, and can tell you why.",
        "`/reply`, or a mention of the bot, answers you.",
        "",
        visit.pen.small("It learns only from /train, never from your chat."),
    ]
    buttons = [Button("Take the tour", "tour", (0,), "primary"), Button("All commands", "commands")]
    return Card("Prattle", lines, [*buttons, Button("Glossary", "glossary")])


@action("commands", Audience.IN_PLACE)
async def all_commands(visit: Visit) -> Card:
    under_headings: dict[str, list[str]] = {"On their own": []}
    for name, command in commands_in(visit.client.tree).items():
        heading = command.parent.description if command.parent else "On their own"
        under_headings.setdefault(heading, []).append(f"`/{name}` {command.description}")
    lines = []
    for heading, listed in under_headings.items():
        lines += [visit.pen.bold(heading), *listed, ""]
    return Card("All commands", lines, [_BACK])


@action("glossary", Audience.IN_PLACE)
async def glossary(visit: Visit) -> Card:
    lines = [f"{visit.pen.bold(word)}: {meaning}" for word, meaning in GLOSSARY.items()]
    return Card("Glossary", lines, [_BACK])


@action("tour", Audience.IN_PLACE)
async def tour(visit: Visit, page: int, heat: str = "normal", seed: int = 0) -> Card:
    return tour_card(visit.pen, page, await tour_examples(visit.caller, NAMED[heat], seed or None))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Help())
