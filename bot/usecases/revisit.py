"""What the buttons under a sentence do."""

from collections.abc import Callable
from dataclasses import replace

from bot.store.sources import Place
from bot.usecases.common import Caller, load, with_channel
from bot.usecases.generate import Writing, generate, with_quotes
from bot.usecases.reply import reply


async def recall(caller: Caller, record: int) -> Writing:
    return replace((await load(caller, record, Writing))[0], record=record)


async def open_word(caller: Caller, record: int, place: int) -> Writing:
    """With the quotation for one word, from the sources that the sentence was written with."""
    writing, stored = await load(caller, record, Writing)
    reader = replace(caller, place=Place(writing.library)) if writing.library else caller
    writing = replace(writing, record=record)
    return await with_channel(
        reader, lambda channel: with_quotes(channel.only(stored.sources), writing, [place]), True
    )


async def rewrite(
    caller: Caller, record: int, reheat: Callable[[float], float] | None = None
) -> Writing:
    """With a new temperature the seed stays, so whatever differs is the temperature's doing."""
    earlier, stored = await load(caller, record, Writing)
    options, seed = earlier.options, earlier.seed if reheat else None
    if reheat:
        options = replace(options, temperature=reheat(options.temperature))
    if earlier.is_reply:
        return await reply(caller, options.prompt, options.temperature, seed, stored.typists)
    return await generate(caller, options, seed, earlier.source, stored.typists)
