"""A playful answer. The message is only a prompt: its subject is all that is kept."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from random import Random

from cachebox import TTLCache

from bot.core import Caller, check_message, with_channel
from bot.core.adding import add_sources, corpus_materials
from bot.core.finding import model_in
from bot.core.rounds import keep_the_secret
from bot.core.rules import channel_mask
from bot.core.sources import list_sources
from bot.core.writing import Writing, explained, keep, seed_or_new, with_quotes
from bot.errors import UserError
from bot.ngram import Model, Run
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
from cogs.reply.answer import MODEL, best_walk
from cogs.reply.kept_speech import Speech, speech_by_source
from cogs.reply.subject import character_in, small_talk_in, subject_of, topic_of
from cogs.reply.topic import Topic

_COUNTED = {
    Topic.SUBJECT: "short sentences from the sources (what people say, in a long story), with a "
    "‹blank› in place of one person or thing. Your subject fills the blank",
    Topic.GREETING: "only the sources' greetings",
    Topic.THANKS: "only the sources' ways of saying thank you",
    Topic.FAREWELL: "only the sources' goodbyes",
    Topic.ITSELF: "only the sources' sentences that begin “I am”",
    Topic.CHAT: "only the sources' short remarks and questions",
    None: "the whole text, as it has no sentences that suit this message",
}
_ROOM = 3e6  # for one topic's rows
_LONGEST_MESSAGE, _LONGEST_RUN = 1_000, 100  # a subject is sought in no more, nor in a longer word


class RepliesOffError(UserError):
    def __init__(self) -> None:
        super().__init__("A teacher has turned replies off here. Try /generate.")


async def reply(
    caller: Caller, message: str, temperature: float = 1.0, seed: int | None = None
) -> Writing:
    services = caller.services
    if (await read_rules(services.models.reader, caller.place)).replies:
        await services.listening.prepare(caller.progress)
    concern = await check_message(caller, message)
    listener = await _listener_for(caller)
    chunks = well_formed(message[:_LONGEST_MESSAGE]).split()
    said = (await channel_mask(caller)).text(" ".join(chunk[:_LONGEST_RUN] for chunk in chunks))
    topic, subject = await services.workers.listening(caller.user, read, listener, said, concern)
    writing = await reply_on(caller, Options(subject, MODEL, temperature), topic, seed)
    return replace(writing, concern=concern)


def read(listener: Listener, message: str, concern: Concern) -> tuple[Topic, str]:
    """The message's topic, and its subject if that is a harmless thing."""
    if concern is Concern.UNSURE:
        return Topic.CHAT, ""
    if character := character_in(message, listener.characters):
        return Topic.SUBJECT, character
    topic = topic_of(message)
    if topic is not Topic.SUBJECT:
        return topic, ""
    # Even a thing can be what somebody has been called, as in "Sam is a potato".
    subject = subject_of(message)
    if concern is Concern.PERSON or not listener.is_harmless_thing(own_words(subject)):
        return small_talk_in(message), ""
    return topic, subject


async def reply_again(
    caller: Caller, options: Options, topic: Topic, seed: int | None, typists: Sequence[int]
) -> Writing:
    """A saved subject is judged again, since the listener may have learnt more since."""
    await caller.services.listening.prepare(caller.progress)
    is_harmless = (await _listener_for(caller)).is_harmless_thing
    subject = own_words(options.prompt)
    may_stay = await caller.services.workers.listening(caller.user, is_harmless, subject)
    if not (subject and may_stay):
        options = replace(options, prompt="")
        topic = Topic.CHAT if topic is Topic.SUBJECT else topic
    return await reply_on(caller, replace(options, model=MODEL), topic, seed, typists)


async def _listener_for(caller: Caller) -> Listener:
    if not (await read_rules(caller.services.models.reader, caller.place)).replies:
        raise RepliesOffError
    return caller.services.listening.required()


async def reply_on(
    caller: Caller, options: Options, topic: Topic, seed: int | None, typists: Sequence[int] = ()
) -> Writing:
    services, mask = caller.services, await channel_mask(caller)
    listener = services.listening.required()
    # With a seed given, the answer must not depend on what was said lately.
    recent = services.recent_frames if seed is None else TTLCache[int, int](1, 1)
    seed = seed_or_new(seed)
    await keep_the_secret(caller)
    speaker, voice = (caller, "") if await list_sources(caller) else await _austen(caller)
    speech = await speech_by_source(speaker)

    def frame(run: Run) -> int:
        return hash((caller.place.channel, *run.spellings))

    def objection(run: Run) -> float:
        return recent.get(frame(run), 0) ** 3 / 25

    def is_fit(run: Run) -> bool:
        has_unfit_words = mask.text(run.text) != run.text or speaks_of_self_harm(run.text)
        return not has_unfit_words and listener.is_fit_to_say(write(fill(run.spellings, "it")))

    def compose(channel: Channel) -> Writing:
        model, heard = _speech_model(channel, speech, topic)
        run, walks = best_walk(
            model, options.prompt, options.temperature, Random(seed), objection, is_fit
        )
        recent[frame(run)] = recent.get(frame(run), 0) + 1
        note = (
            f"It counted {_COUNTED[heard]}. It made {walks} walks and kept the liveliest "
            "that was kind, so these chances are for each roll, not for that pick."
        )
        writing = explained(model, run, options, seed)
        writing = replace(writing, voice=voice, is_reply=True, note=note, topic=topic)
        return with_quotes(model, writing, range(len(run.steps)))

    return await keep(caller, await with_channel(speaker, compose), typists)


def _speech_model(
    channel: Channel, speech: dict[int, Speech], topic: Topic
) -> tuple[Model, Topic | None]:
    """For this topic if the sources have sentences for it, or else for chat, or the whole text."""
    whole = model_in(channel, "")

    def summed(heard: Topic) -> Model:
        spoken = ((source, speech.get(source.id, {}).get(heard)) for source in whole.sources)
        return Model((s._replace(stream=stream) for s, stream in spoken if stream), room=_ROOM)

    for heard in dict.fromkeys([topic, Topic.CHAT]):
        if (model := whole.cached((heard, frozenset(speech)), partial(summed, heard))).sources:
            return model, heard
    return whole, None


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
