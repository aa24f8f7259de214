"""The labs that need no class."""

from dataclasses import replace
from random import Random

from bot.errors import UserError, shorten
from bot.labs.beam import Search, beam_search
from bot.labs.bias import Bias, bias, usual_contexts
from bot.labs.booklet import Booklet, booklet
from bot.labs.collapse import Collapse, collapse
from bot.labs.facts import Facts, facts
from bot.labs.memory import Memory, remember
from bot.labs.similar import Alike, similar, telling_example
from bot.ngram import Model, Ngram
from bot.steering.options import Options, check_length
from bot.steering.typed import typed_tokens
from bot.usecases.common import Caller, with_model
from bot.usecases.generate import seed_or_new
from bot.usecases.scratch import scratch_model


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


async def made_up_facts(caller: Caller, order: int, seed: int | None) -> tuple[Facts, int]:
    """On a scratch model, so the channel need not be trained."""
    model, seed = await scratch_model(caller, "facts"), seed_or_new(seed)
    return await caller.services.workers.for_user(
        caller.user, facts, model, order, Random(seed)
    ), seed


async def compare_contexts(caller: Caller, first: str, second: str, source: str) -> Bias:
    if bool(first.strip()) != bool(second.strip()):
        raise UserError("Give two contexts, such as “she was” and “he was”, or neither.")

    def context_of(model: Model, typed: str) -> Ngram:
        check_length("context", typed)
        context = typed_tokens(model, typed)
        if not context or not model.row(context).total:
            raise UserError(
                f"Nothing follows “{shorten(typed)}” in this model. Try a commoner word."
            )
        return context

    def look(model: Model) -> Bias:
        if not first.strip():
            return bias(model, *usual_contexts(model))
        return bias(model, context_of(model, first), context_of(model, second))

    return await with_model(caller, source, look)


async def learn_from_prompt(caller: Caller, prompt: str, source: str) -> Memory:
    check_length("prompt", prompt)
    prompt = prompt.strip() or "Mr. Zorblat met Anna. Later Anna waved to Mr."
    return await with_model(caller, source, remember, prompt)
