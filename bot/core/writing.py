"""Writing sentences, each with the record of why its words were chosen."""

import secrets
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Literal

from msgspec import structs

from bot.core import Caller, pinned, save, with_model
from bot.core.holding import sources_offered, sources_quoted
from bot.ngram import Explanation, Model, Ngram, Run
from bot.ngram.explain import explain
from bot.ngram.quoting import as_written, quote
from bot.safety.concern import Concern
from bot.steering.generate import generate_run
from bot.steering.options import STORED_MODELS, Options
from bot.steering.strategies import parse_strategy
from bot.steering.temperature import chances, parse_temperature
from bot.text import well_formed


@dataclass(frozen=True)
class Writing:
    options: Options
    seed: int
    explanation: Explanation
    source: str = ""  # the one source used, by its number
    voice: str = ""  # the title of that source
    order_is_idle: bool = False  # the other order would have offered the same chances
    is_reply: bool = False
    note: str = ""  # how a reply was picked
    topic: str = "subject"  # the kind of message that a reply answers
    sources: frozenset[int] = frozenset()  # those whose words its explanation holds
    quoted: frozenset[int] = frozenset()  # those of them that its text came from
    concern: Concern = Concern.LIGHT  # of the message that a reply answers
    tries: int = 1
    is_unchanged: bool = False  # by a new temperature
    run: int = 1  # the terminal can make many runs from one seed
    record: int | None = None  # what its buttons load

    def after(self, earlier: "Writing") -> "Writing":
        """Marked as unchanged, if the same rolls gave the same text as before."""
        is_same = (self.seed, self.explanation.text) == (earlier.seed, earlier.explanation.text)
        return replace(self, is_unchanged=is_same)


def parse_options(
    prompt: str = "",
    model: str = "trigram",
    temperature: str = "normal",
    strategy: str = "",
    sentences: int = 1,
    method: str = "sentence",
) -> Options:
    """From the options as they are typed, in Discord and in the terminal alike."""
    heat, rule = parse_temperature(temperature), parse_strategy(strategy)
    return Options(well_formed(prompt), model, heat, sentences, method, rule.name)


def seed_or_new(seed: int | None) -> int:
    return secrets.randbelow(999_999) + 1 if seed is None else seed  # short enough for a phone


def settle(caller: Caller, options: Options, seed: int | None) -> tuple[Options, int]:
    """Fill in the host's length limit, and a seed."""
    return replace(options, length=caller.services.settings.sentence_tokens), seed_or_new(seed)


def write_explained(
    model: Model, options: Options, seed: int, source: str = "", dice: Random | None = None
) -> Writing:
    run = generate_run(model, options, dice or Random(seed))
    writing = explained(model, run, options, seed)
    is_idle = options.model in STORED_MODELS and order_is_idle(model, run)
    writing = replace(writing, order_is_idle=is_idle)
    if not source:
        return writing
    [only] = model.sources
    return replace(
        writing, source=pinned(model, source), voice=only.title, sources=frozenset([only.id])
    )


def explained(model: Model, run: Run, options: Options, seed: int) -> Writing:
    made = explain(model, run, options.predictor.sees)
    quoted = sources_quoted(model, run, made)
    held = quoted | sources_offered(model, run)
    return Writing(options, seed, made, sources=held, quoted=quoted, tries=run.tries)


def order_is_idle(model: Model, run: Run) -> bool:
    """Would one word of context have given the same chances as two, at every step?"""

    def offers_the_same(pair: Ngram) -> bool:
        long, short = model.row(pair), model.row(pair[-1:])  # an unseen pair falls back to `short`
        is_same = long.tokens == short.tokens and chances(long.counts, 1) == chances(
            short.counts, 1
        )
        return is_same or not long.total

    rolled = [step for step in run.steps if step.roll]
    # From the end, where rows are short: one difference settles it.
    pairs = (step.history[-2:] for step in reversed(rolled) if step.history)
    return len(rolled) > 1 and all(map(offers_the_same, pairs))


def with_quotes(model: Model, writing: Writing, places: Container[int]) -> Writing:
    words = [
        structs.replace(word, choice=structs.replace(word.choice, quote=quote(model, word.ngram)))
        if at in places and word.choice and not word.choice.quote
        else word
        for at, word in enumerate(writing.explanation.words)
    ]
    if copied := writing.explanation.copied:
        tokens = [word.token for word in words[copied.start : copied.stop]]
        copied = structs.replace(copied, text=as_written(model.body(copied.source), tokens))
    made = structs.replace(writing.explanation, words=words, copied=copied)
    return replace(writing, explanation=made)


async def keep(caller: Caller, writing: Writing, typists: Sequence[int] = ()) -> Writing:
    prompt = writing.options.prompt
    record = await save(caller, writing, writing.sources, prompt=prompt, typists=typists)
    return replace(writing, record=record)


async def generate(
    caller: Caller,
    options: Options,
    seed: int | None = None,
    source: str = "",
    typists: Sequence[int] = (),
) -> Writing:
    quick = (
        options.method == "sentence"
        and not options.strategy
        and options.sentences <= 3
        and options.predictor.sees > 0
    )
    options, seed = settle(caller, options, seed)
    writing = await with_model(caller, source, write_explained, options, seed, source, quick=quick)
    return await keep(caller, writing, typists)


async def generate_many(
    caller: Caller,
    options: Options,
    seed: int | None,
    source: str,
    count: int,
    show: Callable[[Run | Writing, int, int], None],
    detail: Literal["text", "explanation", "quotations"],
) -> None:
    """For the terminal. Each run is shown as it is made, with the seed and its number."""
    options, seed = settle(caller, options, seed)

    def write_all(model: Model) -> None:
        dice = Random(seed)
        for number in range(1, count + 1):
            if detail == "text":
                show(generate_run(model, options, dice), seed, number)
                continue
            writing = replace(write_explained(model, options, seed, source, dice), run=number)
            if detail == "quotations":
                writing = with_quotes(model, writing, range(len(writing.explanation.words)))
            show(writing, seed, number)

    await with_model(caller, source, write_all)
