"""A playful answer. The message is only a prompt: its kind and its subject are all that is kept."""

from collections.abc import Callable, Iterable, Sequence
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
from bot.core.writing import Writing, explained, joined, keep, seed_or_new, with_copies, with_quotes
from bot.errors import UserError
from bot.ngram import Model, Run, Stop
from bot.safety.concern import Concern
from bot.safety.distress import speaks_of_self_harm
from bot.safety.listener import Listener
from bot.sources.catalogue import catalogue
from bot.steering.options import Options
from bot.store.models import Channel
from bot.store.rules import read_rules
from bot.store.sources import Place
from bot.text import well_formed, write
from bot.text.blank import fill, own_words
from bot.text.kinds import BLANK
from cogs.reply.answer import (
    MODEL,
    answers_to,
    joins_at_a_pause,
    marker_of,
    takes_a_subject,
    walk_an_answer,
)
from cogs.reply.kept_speech import Speech, speech_by_source
from cogs.reply.reading import Reading, read
from cogs.reply.remark import WALKS, is_against_its_subject, ranked_remarks

_LONGEST_MESSAGE, _LONGEST_RUN = 1_000, 100  # a subject is sought in no more, nor in a longer word
_MOST_TRIES = 200  # at an answer that is whole, and that the channel has not heard lately
_MOST_JUDGED = 4  # remarks, since judging what is fit to say is slow
_MOST_REPEATS = 3  # of one remark, lately
_ROOM = 15e6  # for the rows of a channel's speech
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
    options, seed = Options("".join(subjects[:1]), MODEL, temperature), seed_or_new(seed)
    dice = Random(seed)

    def times_heard(run: Run) -> int:
        return heard_lately.get(hash((caller.place.channel, run.text)), 0)

    def has_no_unfit_word(run: Run) -> bool:
        text = write(fill(run.spellings, subjects))
        return mask.text(text) == text and not speaks_of_self_harm(text)

    def is_fit(run: Run) -> bool:
        return has_no_unfit_word(run) and listener.is_fit_to_say(write(fill(run.spellings, ["it"])))

    def as_writing(model: Model, run: Run) -> Writing:
        heard_lately[hash((caller.place.channel, run.text))] = times_heard(run) + 1
        writing = with_copies(model, explained(model, run, options, seed))
        return with_quotes(model, writing, range(len(run.steps)))

    def is_whole(model: Model, run: Run) -> bool:
        has_its_blank = run.spellings.count(BLANK) == len(subjects[:1])
        return run.stop is Stop.END and has_its_blank and joins_at_a_pause(model, kind, run)

    def answer() -> Writing:
        model = answers_to(kind, bool(subjects))
        walks = (walk_an_answer(model, kind, temperature, dice) for _ in range(_MOST_TRIES))
        whole = (run for run in walks if is_whole(model, run) and has_no_unfit_word(run))
        run = _freshest(whole, times_heard)
        # The bundled answers are no source of the channel's.
        return replace(as_writing(model, run), sources=frozenset(), quoted=frozenset())

    def remark(speech: dict[int, Speech], is_against: bool, channel: Channel) -> Writing | None:
        model = _speech_model(channel, speech)
        if not model.sources:
            return None
        ranked = ranked_remarks(model, subjects[-1], is_against, temperature, dice)
        unworn = [run for run in ranked if times_heard(run) < _MOST_REPEATS]
        freshest = sorted(unworn, key=times_heard)[:_MOST_JUDGED]
        return next((as_writing(model, run) for run in freshest if is_fit(run)), None)

    writing, voice, added = await services.workers.for_user(caller.user, answer), "", None
    if subjects and kind in _CALL_FOR_AN_OPINION:
        is_against = is_against_its_subject(writing.explanation.text, kind)
        speaker, voice = (caller, "") if await list_sources(caller) else await _austen(caller)
        speech = await speech_by_source(speaker)
        added = await with_channel(speaker, partial(remark, speech, is_against))
    writing = _filled_in(joined(writing, added) if added else writing, reading)
    writing = replace(writing, voice=voice if added else "", note=_note(kind, bool(added)))
    if kind == Concern.UNSURE:
        writing = replace(writing, help_line=services.settings.help_line)
    writing = await keep(caller, writing, typists)
    if writing.record and subjects:
        services.last_replies[caller.place.channel, caller.user] = writing.record
    return writing


def _freshest(runs: Iterable[Run], times_heard: Callable[[Run], int]) -> Run:
    heard = []
    for run in runs:
        if not times_heard(run):
            return run
        heard.append(run)
    if not heard:
        raise UserError("I found nothing that I may say to that. Try again.")
    return min(heard, key=times_heard)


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


def _speech_model(channel: Channel, speech: dict[int, Speech]) -> Model:
    whole = channel.model

    def summed() -> Model:
        spoken = (
            s._replace(stream=stream) for s in whole.sources for stream in speech.get(s.id, ())
        )
        return Model(spoken, room=_ROOM)

    return whole.cached(frozenset(speech), summed)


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
