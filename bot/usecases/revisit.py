"""What the buttons under a sentence do."""

from collections.abc import Callable
from dataclasses import replace

from bot.usecases.common import Caller, find_record, load, with_channel
from bot.usecases.generate import Writing, generate, with_quotes
from bot.usecases.reply import reply_again


async def recall(caller: Caller, record: int, place: int = -1) -> Writing:
    """With quotations, for the longest copy and one word, from the sources that it was made of."""
    writing, stored = await load(caller, record, Writing)
    writing = replace(writing, record=record)
    if writing.is_reply:  # its counts were made for the occasion, so it has its quotations
        return writing
    return await with_channel(
        caller, lambda channel: with_quotes(channel.only(stored.sources), writing, [place])
    )


async def is_author(caller: Caller, record: int) -> bool:
    return (await find_record(caller, record, Writing)).author == caller.user


async def rewrite(
    caller: Caller, record: int, reheat: Callable[[float], float] | None = None
) -> Writing:
    """With a new temperature the seed stays, so whatever differs is the temperature's doing."""
    earlier, stored = await load(caller, record, Writing)
    options, seed = earlier.options, earlier.seed if reheat else None
    if reheat:
        options = replace(options, temperature=reheat(options.temperature))
    if earlier.is_reply:
        writing = await reply_again(caller, options, earlier.topic, seed, stored.typists)
    else:
        writing = await generate(caller, options, seed, earlier.source, stored.typists)
    is_same = writing.explanation.text == earlier.explanation.text
    return replace(writing, is_unchanged=is_same and bool(reheat))
