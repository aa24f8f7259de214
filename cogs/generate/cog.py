"""/generate, its buttons and its explanation."""

from dataclasses import replace
from random import Random
from typing import Literal

from discord.app_commands import Range
from discord.ext import commands
from msgspec import structs

from bot.chat import (
    AnyModelName,
    Audience,
    Name,
    Seed,
    Visit,
    action,
    run_action,
    slash,
)
from bot.core import Caller, load, with_channel, with_model
from bot.core.writing import (
    Writing,
    explained,
    generate,
    joined,
    keep,
    parse_options,
    with_copies,
    with_quotes,
)
from bot.ngram import Model, Origin, Run, Step
from bot.ngram.provenance import longest_copy
from bot.steering.generate import generate_run
from bot.steering.options import MOST_SENTENCES, Options
from bot.steering.temperature import REHEAT
from bot.store.models import Channel
from bot.text import write
from bot.ui import Card
from bot.ui.sentence import sentence_card
from bot.ui.step import step_card
from bot.ui.why import glance_card, picture_card


class Generate(commands.Cog):
    @slash(
        "Write a sentence with this channel's model",
        Audience.CLASS,
        sentences="How many sentences to write",
        method="sentence (the default), or lesson for the paper exercise with buckets",
        explain="Also show why each word was chosen",
    )
    async def generate(
        self,
        visit: Visit,
        prompt: str = "",
        model: AnyModelName = "trigram",
        temperature: Name = "normal",
        sentences: Range[int, 1, MOST_SENTENCES] = 1,
        strategy: Name = "",
        method: Literal["sentence", "lesson"] = "sentence",
        source: Name = "",
        seed: Seed | None = None,
        explain: bool = False,
        private: bool = False,
    ) -> None:
        if private:
            await visit.address(Audience.SENDER_FIRST)
        options = parse_options(prompt, model, temperature, strategy, sentences, method)
        readable = seed is None and not options.strategy
        writing = await generate(visit.caller, options, seed, source, readable=readable)
        await visit.send(replace(sentence_card(visit.pen, writing), data=writing))
        if explain:
            opened = await recall(visit.caller, writing.record) if writing.record else writing
            await visit.tell(picture_card(visit.pen, opened))


@action("generate", Audience.CLASS)
async def first_sentence(visit: Visit) -> Card:
    return sentence_card(visit.pen, await generate(visit.caller, Options(), readable=True))


@action("again")
async def again(visit: Visit, record: int) -> Card | None:
    return await _rewritten(visit, record, way=None)


@action("colder")
async def colder(visit: Visit, record: int) -> Card | None:
    return await _rewritten(visit, record, "colder")


@action("hotter")
async def hotter(visit: Visit, record: int) -> Card | None:
    return await _rewritten(visit, record, "hotter")


async def _rewritten(visit: Visit, record: int, way: str | None) -> Card | None:
    """With a new temperature the seed stays, so whatever differs is the temperature's doing."""
    earlier, stored = await load(visit.caller, record, Writing)
    if stored.author == visit.caller.user:  # Discord does not know who asked by a mention
        await visit.browse(is_theirs=True)
    options, seed = earlier.options, None
    if way:
        options, seed = replace(options, temperature=REHEAT[way](options.temperature)), earlier.seed
    if earlier.is_reply:
        return await run_action(visit, "reply-again", earlier, options, seed, stored.typists)
    writing = await generate(
        visit.caller, options, seed, earlier.source, stored.typists, earlier.is_readable
    )
    return sentence_card(visit.pen, writing.after(earlier))


@action("go-on")
async def go_on(visit: Visit, record: int) -> Card:
    earlier, stored = await load(visit.caller, record, Writing)
    longer = await with_model(visit.caller, earlier.source, with_another_sentence, earlier)
    return sentence_card(visit.pen, await keep(visit.caller, longer, stored.typists))


def with_another_sentence(model: Model, earlier: Writing) -> Writing:
    last, options = earlier.explanation.words[-1], replace(earlier.options, sentences=1)
    so_far = Step(last.history, last.token, origin=Origin.PROMPT)
    run = generate_run(model, options, Random(), opening=[so_far])
    run = Run(write(run.spellings[1:]), run.stop, run.steps[1:], run.spellings[1:], run.tries)
    both = joined(earlier, explained(model, run, options, earlier.seed))
    copied = longest_copy(model, tuple(word.token for word in both.explanation.words))
    return replace(
        both,
        options=replace(options, sentences=earlier.options.sentences + 1),
        explanation=structs.replace(both.explanation, copied=copied),
        sources=both.sources | {copied.source} if copied else both.sources,
        order_is_idle=False,
        is_unchanged=False,
        has_gone_on=True,
    )


@action("pick-next", Audience.LOOK_UP)
async def pick_the_next_word(visit: Visit, record: int) -> Card | None:
    writing, stored = await load(visit.caller, record, Writing)
    return await run_action(visit, "predict-after", writing, stored)


@action("why", Audience.SENDER)  # thirty students may each want to look
@action("picture")
async def why(visit: Visit, record: int) -> Card:
    return picture_card(visit.pen, await recall(visit.caller, record))


@action("glance")
async def glance(visit: Visit, record: int, page: int) -> Card:
    return glance_card(visit.pen, await recall(visit.caller, record), page)


@action("step")
async def step(visit: Visit, record: int, place: int) -> Card:
    return step_card(visit.pen, await recall(visit.caller, record, place), place)


async def recall(caller: Caller, record: int, place: int | None = None) -> Writing:
    """With one word's quotation, or else with its copies, from the sources that it was made of."""
    writing, stored = await load(caller, record, Writing)
    writing = replace(writing, record=record)
    if writing.is_reply:  # its counts were made for the occasion, so it has both already
        return writing

    def look_up(channel: Channel) -> Writing:
        model = channel.only(stored.sources)
        if place is None:
            return with_copies(model, writing)
        return with_quotes(model, writing, [place], printed=True)

    return await with_channel(caller, look_up)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Generate())
