"""The labs that need no class."""

from dataclasses import replace
from random import Random

from bot.errors import UserError
from bot.labs.beam import Search, beam_search
from bot.labs.booklet import Booklet, booklet
from bot.labs.collapse import Collapse, collapse
from bot.labs.similar import Alike, similar, telling_example
from bot.ngram import Model
from bot.steering.options import Options, check_length
from bot.steering.typed import typed_tokens
from bot.usecases.common import Caller, with_model
from bot.usecases.generate import seed_or_new


async def greedy_and_beam(
    caller: Caller, options: Options, width: int, source: str
) -> list[Search]:
    return await with_model(
        caller, source, lambda model: [beam_search(model, options, each) for each in (1, width)]
    )


async def collapse_model(
    caller: Caller, options: Options, generations: int, seed: int | None, source: str
) -> tuple[Collapse, int]:
    seed = seed_or_new(seed)
    return await with_model(caller, source, collapse, options, generations, Random(seed)), seed


async def plan_booklet(caller: Caller, order: int, pages: int | None, source: str) -> Booklet:
    return await with_model(caller, source, booklet, order, pages)


async def similar_words(caller: Caller, typed: str, source: str) -> tuple[str, list[Alike]]:
    """The word and those like it, as they are usually spelt."""
    check_length("word", typed)

    def look(model: Model) -> tuple[str, list[Alike]]:
        words = typed_tokens(model, typed) if typed.strip() else [telling_example(model)]
        if len(words) != 1:
            raise UserError("Give exactly one word.")
        found = similar(model, words[0])
        return model.spell(words[0]), [replace(each, word=model.spell(each.word)) for each in found]

    return await with_model(caller, source, look)
