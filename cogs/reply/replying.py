"""A playful answer. The message is only a prompt: its kind and its subject are all that is kept."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random

from msgspec import structs

from bot.core import Caller, check_message, load, with_channel
from bot.core.adding import add_sources, corpus_materials
from bot.core.rounds import keep_the_secret
from bot.core.rules import channel_mask
from bot.core.sources import list_sources
from bot.core.writing import Writing, joined, keep, seed_or_new
from bot.errors import UserError
from bot.safety.concern import Concern
from bot.safety.listener import Listener
from bot.sources.catalogue import catalogue
from bot.store.rules import read_rules
from bot.store.sources import Place
from bot.text import well_formed, write
from bot.text.blank import fill, own_words
from cogs.reply.answer import (
    marker_of,
    takes_a_subject,
)
from cogs.reply.kept_speech import speech_by_source
from cogs.reply.reading import Reading, read
from cogs.reply.remark import WALKS, is_against_its_subject
from cogs.reply.writer import Writer

_LONGEST_MESSAGE, _LONGEST_RUN = 1_000, 100  # a subject is sought in no more, nor in a longer word
_CALL_FOR_AN_OPINION = ("choice", "yes_or_no", "complaint", "good_news", "remark")
_TAKEN_AS = {
    "about_the_bot": "a question about me",
    "advice": "asking for advice",
    "good_news": "good news",
    "joke": "asking for a joke",
    "person": "being about a person",
    "poem": "asking for a poem",
    "thanks": "thanks",
    "unsure": "hard to place",
    "yes_or_no": "a yes-or-no question",
    "follow_up": "a follow-up",
}


class RepliesOffError(UserError):
    def __init__(self) -> None:
        super().__init__("A teacher has turned replies off here. Try /generate.")


async def reply(
    caller: Caller,
    message: str,
    temperature: float = 1.0,
    seed: int | None = None,
    replying_to: int | None = None,
) -> Writing:
    """`replying_to` is the record of the reply that Discord's Reply arrow pointed at."""
    services = caller.services
    if (await read_rules(services.models.reader, caller.place)).replies:
        await services.listening.prepare(caller.progress)
    concern = await check_message(caller, message)
    listener = await _listener_for(caller)
    chunks = well_formed(message[:_LONGEST_MESSAGE]).split()
    said = (await channel_mask(caller)).text(" ".join(chunk[:_LONGEST_RUN] for chunk in chunks))
    reading = await services.workers.listening(caller.user, read, listener, said, concern)

    goes_on = reading.kind == "follow_up" or (replying_to and takes_a_subject(reading.kind))
    last = replying_to or services.last_replies.get((caller.place.channel, caller.user))
    typists: list[int] = []
    if last and goes_on and not reading.subjects:
        with suppress(UserError):  # it has expired, or been deleted
            earlier, stored = await load(caller, last, Writing)
            reading, typists = Reading(reading.kind, earlier.subjects[:1]), stored.typists
    if len(reading.subjects) == 2 and Random(seed).random() < 0.5:  # a coin picks the winner
        reading = Reading(reading.kind, reading.subjects[::-1])
    return await reply_on(caller, reading, temperature, seed, typists)


async def reply_again(
    caller: Caller, earlier: Writing, temperature: float, seed: int | None, typists: Sequence[int]
) -> Writing:
    """A saved subject is judged again, since the listener may have learnt more since."""
    await caller.services.listening.prepare(caller.progress)
    listener = await _listener_for(caller)

    def are_harmless() -> bool:
        return all(listener.is_harmless_thing(own_words(each)) for each in earlier.subjects)

    may_stay = await caller.services.workers.listening(caller.user, are_harmless)
    reading = Reading(earlier.topic, earlier.subjects if may_stay else ())
    return await reply_on(caller, reading, temperature, seed, typists)


async def _listener_for(caller: Caller) -> Listener:
    if not (await read_rules(caller.services.models.reader, caller.place)).replies:
        raise RepliesOffError
    return caller.services.listening.required()


async def reply_on(
    caller: Caller, reading: Reading, temperature: float, seed: int | None, typists: Sequence[int]
) -> Writing:
    services, mask = caller.services, await channel_mask(caller)
    listener, kind, subjects = services.listening.required(), reading.kind, reading.subjects
    await keep_the_secret(caller)
    # With a seed given, the answer must not depend on what was said lately.
    heard_lately = services.recent_lines if seed is None else dict[int, int]()
    seed, channel = seed_or_new(seed), caller.place.channel
    writer = Writer(reading, temperature, seed, mask, listener, channel, heard_lately)
    writing, voice, added = await services.workers.for_user(caller.user, writer.answer), "", None
    if subjects and kind in _CALL_FOR_AN_OPINION:
        is_against = is_against_its_subject(writing.explanation.text, kind)
        speaker, voice = (caller, "") if await list_sources(caller) else await _austen(caller)
        speech = await speech_by_source(speaker)
        added = await with_channel(speaker, partial(writer.remark, speech, is_against))
    writing = _filled_in(joined(writing, added) if added else writing, reading)
    writing = replace(writing, voice=voice if added else "", note=_note(kind, bool(added)))
    if kind == Concern.UNSURE:
        writing = replace(writing, help_line=services.settings.help_line)
    writing = await keep(caller, writing, typists)
    if writing.record and subjects:
        services.last_replies[channel, caller.user] = writing.record
    return writing


def _filled_in(writing: Writing, reading: Reading) -> Writing:
    spellings = [word.spelling for word in writing.explanation.words]
    made = structs.replace(writing.explanation, text=write(fill(spellings, reading.subjects)))
    return replace(
        writing, explanation=made, is_reply=True, topic=reading.kind, subjects=reading.subjects
    )


def _note(kind: str, has_a_remark: bool) -> str:
    marker = f"‹{marker_of(kind).strip('<>')}›"
    note = (
        f"I took this as {_TAKEN_AS.get(kind, f'a {kind}')}, so I began at {marker}, in a text of "
        "example answers. Chatbots are taught their manners in much this way."
    )
    if has_a_remark:
        note += f" The last sentence is the liveliest of {WALKS} walks over the sources."
    return note + " These chances are for each roll, not for the walks that I threw away."


async def _austen(caller: Caller) -> tuple[Caller, str]:
    """A channel of the library's own, with the novels that are on disk or else the bundled text.

    A reply never starts a download.
    """
    services = caller.services
    novels = [catalogue()[name] for name in catalogue()["austen"].parts]
    ready = [novel for novel in novels if await services.library.is_ready(novel)]
    place = Place("library: austen" if ready else "library: austen-style")
    librarian = Caller(services, place, progress=caller.progress)
    async with services.workers.turn(place):
        titles = {row.title for row in await list_sources(librarian)}
        wanted = [c for c in ready or [catalogue()["austen-style"]] if c.title not in titles]
        if materials := [m for c in wanted for m in await corpus_materials(librarian, c.name)]:
            await add_sources(librarian, materials)
    return (
        replace(caller, place=place),
        "Jane Austen" if ready else "Austen (from austen-style, a model-written imitation)",
    )
