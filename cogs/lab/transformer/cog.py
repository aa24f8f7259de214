"""/lab transformer, its buttons and its twin."""

from contextlib import suppress
from dataclasses import replace
from typing import Literal

import click

from bot.chat import Audience, Name, Visit, action, slash
from bot.cli.terminal import Terminal, twin
from bot.core.rules import set_switch
from bot.errors import UserError
from bot.steering.temperature import parse_temperature
from bot.ui import Card
from cogs.lab.transformer.asking import ask_again, ask_transformer
from cogs.lab.transformer.cards import PAGES, opened_card, transformer_card


@slash("Put the trigram beside a real transformer", page="The page to begin at")
async def transformer(
    visit: Visit,
    prompt: str = "",
    temperature: Name = "normal",
    page: Literal["next", "window", "attention", "sizes"] = "next",
) -> Card:
    if not visit.caller.is_teacher:  # it was trained on the web, so only a teacher can post it
        await visit.address(Audience.SENDER)
    both = await ask_transformer(visit.caller, prompt, parse_temperature(temperature), page)
    return transformer_card(visit.pen, both, page)


@action("transformer")
async def change_transformer(visit: Visit, record: int, change: str) -> Card:
    return transformer_card(visit.pen, await ask_again(visit.caller, record, change), change)


@action("transformer-open", Audience.IN_PLACE)
async def open_to_students(visit: Visit, is_open: int, record: int = 0, page: str = "") -> Card:
    """The card is drawn again, so that its button says what it will do next."""
    await set_switch(visit.caller, "transformer", bool(is_open))
    with suppress(UserError):  # an old card cannot be drawn again, but its switch still works
        await visit.send(await change_transformer(visit, record, page))
    await visit.address(Audience.EVERYONE)
    return opened_card(bool(is_open))


@twin("lab transformer", "prompt temperature picture")
@click.option("--page", type=click.Choice(list(PAGES)), default="next")
async def transformer_twin(terminal: Terminal, page: str) -> None:
    """Put the trigram beside a real transformer. The first run downloads it."""
    options = terminal.options
    both = await ask_transformer(terminal.caller, options.prompt, options.temperature, page)
    candidates = [{"token": token, "probability": p} for token, p in both.reading.candidates]
    data = {"tokens": both.reading.tokens, "candidates": candidates, "windows": both.windows}
    terminal.show(replace(transformer_card(terminal.pen, both, page), data=data))
