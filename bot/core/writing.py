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
from bot.ngram.provenance import Copied, copied_stretches
from bot.ngram.quoting import as_printed, as_written, quote
from bot.steering.generate import generate_run
from bot.steering.options import STORED_MODELS, Options
from bot.steering.strategies import parse_strategy
from bot.steering.temperature import chances, parse_temperature
from bot.text import END, well_formed

_LONGEST_PROMPT_KEPT_SHORT = 12  # words, which leaves a short sentence room to end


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
    topic: str = ""  # the kind of message that a reply answers
    subjects: tuple[str, ...] = ()  # what fills its blanks
    sources: frozenset[int] = frozenset()  # those whose words its explanation holds
    quoted: frozenset[int] = frozenset()  # those of them that its text came from
    tries: int = 1
    is_unchanged: bool = False  # by a new temperature
    help_line: str = ""  # shown under a reply to a message that may have been serious
    is_readable: bool = False  # nobody asked for a seed or a strategy, so it may be kept short
    has_gone_on: bool = False  # with rolls that its seed did not give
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


def with_quotes(
    model: Model, writing: Writing, places: Container[int], printed: bool = False
) -> Writing:
    """`printed` looks each one up in its source's text, which is too slow to do for many."""
    words = list(writing.explanation.words)
    for place, word in enumerate(words):
        if place in places and word.choice:
            found = word.choice.quote or quote(model, word.ngram)
            if found and printed:
                found = as_printed(model, found, word.ngram)
            words[place] = structs.replace(word, choice=structs.replace(word.choice, quote=found))
    return replace(writing, explanation=structs.replace(writing.explanation, words=words))


def with_copies(model: Model, writing: Writing) -> Writing:
    """With each stretch that was copied, and the longest as its source has it."""
    made = writing.explanation
    tokens = tuple(word.token for word in made.words)
    if copied := made.copied:
        text = as_written(model.body(copied.source), list(tokens[copied.start : copied.stop]))
        copied = structs.replace(copied, text=text)
    made = structs.replace(made, copied=copied, stretches=tuple(copied_stretches(model, tokens)))
    return replace(writing, explanation=made)


def joined(first: Writing, second: Writing) -> Writing:
    """Two walks as one text. It has the options of the first."""
    one, other = first.explanation, second.explanation

    def shifted(copied: Copied) -> Copied:
        size = len(one.words)
        return structs.replace(copied, start=copied.start + size, stop=copied.stop + size)

    copies = [each for each in (one.copied, other.copied and shifted(other.copied)) if each]
    made = Explanation(
        text=one.text + ("\n" if one.words[-1].token == END else " ") + other.text,
        stop=other.stop,
        words=one.words + other.words,
        rolls=one.rolls + other.rolls,
        copied=max(copies, key=lambda each: each.length, default=None),
        stretches=(*one.stretches, *map(shifted, other.stretches)),
    )
    sources, quoted = first.sources | second.sources, first.quoted | second.quoted
    tries = first.tries + second.tries
    return replace(first, explanation=made, sources=sources, quoted=quoted, tries=tries)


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
    readable: bool = False,
) -> Writing:
    """`readable` lets it pick the strategy."""
    is_one_walk = options.method == "sentence" and not options.rule.apply
    quick = is_one_walk and options.sentences <= 3 and options.predictor.sees > 0
    options, seed = settle(caller, options, seed)

    def write(model: Model) -> Writing:
        chosen = (
            replace(options, strategy=readable_strategy(model, options)) if readable else options
        )
        return replace(write_explained(model, chosen, seed, source), is_readable=readable)

    return await keep(caller, await with_model(caller, source, write, quick=quick), typists)


def readable_strategy(model: Model, options: Options) -> str:
    """A small model stays plain, so that a class's tallies match its table."""
    has_room = len(options.prompt.split()) <= _LONGEST_PROMPT_KEPT_SHORT
    return "short" if has_room and options.temperature > 0 and not model.fits_on_paper else ""


async def generate_many(
    caller: Caller,
    options: Options,
    seed: int | None,
    source: str,
    count: int,
    show: Callable[[Run | Writing, int, int], None],
    detail: Literal["text", "explanation", "quotations"],
    opened_word: int = -1,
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
                every_word = range(len(writing.explanation.words))
                writing = with_copies(model, with_quotes(model, writing, every_word))
                writing = with_quotes(model, writing, [opened_word], printed=True)
            show(writing, seed, number)

    await with_model(caller, source, write_all)
