"""A playful answer. The message is only a prompt: its subject is all that is kept."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from random import Random

from cachebox import TTLCache

from bot.errors import UntrainedError
from bot.labs.reply.answer import ORDER, best_walk
from bot.labs.reply.speech import speech_of
from bot.labs.reply.subject import subject_of, topic_of
from bot.labs.reply.topic import Topic
from bot.ngram import Model, Run, Source, Stream
from bot.ngram.explain import explain
from bot.safety.distress import speaks_of_self_harm
from bot.sources.catalogue import catalogue
from bot.steering.options import Options
from bot.store.models import Channel
from bot.store.sources import Place
from bot.usecases.adding import add_sources, corpus_materials
from bot.usecases.common import Caller, Services, with_channel
from bot.usecases.common.finding import model_in
from bot.usecases.common.rounds import keep_the_secret
from bot.usecases.generate import Writing, keep, seed_or_new, with_quotes
from bot.usecases.rules import channel_mask
from bot.usecases.sources import list_sources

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
_LONGEST_MESSAGE, _LONGEST_RUN = 1_000, 100  # no more is read, nor is a longer run of letters


async def reply(
    caller: Caller, message: str, temperature: float = 1.0, seed: int | None = None
) -> Writing:
    chunks = message[:_LONGEST_MESSAGE].encode(errors="replace").decode().split()
    said = (await channel_mask(caller)).text(" ".join(chunk[:_LONGEST_RUN] for chunk in chunks))
    topic = await asyncio.to_thread(topic_of, said)
    subject = await asyncio.to_thread(subject_of, said) if topic is Topic.SUBJECT else ""
    return await reply_on(caller, Options(subject, ORDER, temperature), topic, seed)


async def reply_on(
    caller: Caller, options: Options, topic: Topic, seed: int | None, typists: Sequence[int] = ()
) -> Writing:
    services, mask = caller.services, await channel_mask(caller)
    # With a seed given, the answer must not depend on what was said lately.
    recent = services.recent_frames if seed is None else TTLCache[int, int](1, 1)
    seed = seed_or_new(seed)

    def frame(run: Run) -> int:
        return hash((caller.place.channel, *run.spellings))

    def objection(run: Run) -> float:
        is_unfit = mask.text(run.text) != run.text or speaks_of_self_harm(run.text)
        return 9 * is_unfit + recent.get(frame(run), 0) ** 3 / 25

    def compose(channel: Channel) -> Writing:
        model, heard = _speech_model(services, channel, topic)
        run, walks = best_walk(model, options.prompt, options.temperature, Random(seed), objection)
        recent[frame(run)] = recent.get(frame(run), 0) + 1
        made, shown = explain(model, run, ORDER)
        note = (
            f"It counted {_COUNTED[heard]}. It made {walks} walks and kept the liveliest, so "
            "these chances are for each roll, not for that pick."
        )
        writing = Writing(options, seed, made, is_reply=True, note=note, topic=topic)
        writing = replace(writing, sources=frozenset(shown))
        return with_quotes(model, writing, range(len(made.words)))

    await keep_the_secret(caller)
    try:
        writing = await with_channel(caller, compose)
    except UntrainedError:
        library, voice = await _austen(caller)
        writing = replace(await with_channel(replace(caller, place=library), compose), voice=voice)
    return await keep(caller, writing, typists)


def _speech_model(services: Services, channel: Channel, topic: Topic) -> tuple[Model, Topic | None]:
    """For this topic if the sources have sentences for it, or else for chat, or the whole text."""
    whole = model_in(channel, "")

    def speech(source: Source) -> dict[Topic, Stream]:
        return services.channels.of_text(channel, source, speech_of)

    def summed(heard: Topic) -> Model:
        spoken = ((source, speech(source).get(heard)) for source in whole.sources)
        return Model((s._replace(stream=stream) for s, stream in spoken if stream), room=_ROOM)

    for heard in dict.fromkeys([topic, Topic.CHAT]):
        if (model := whole.cached((Topic, heard), partial(summed, heard))).sources:
            return model, heard
    return whole, None


async def _austen(caller: Caller) -> tuple[Place, str]:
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
        place,
        "Jane Austen" if ready else "Austen (from austen-style, a model-written imitation)",
    )
