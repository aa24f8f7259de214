"""A playful answer. The message is only a prompt: one known word of it is all that is kept."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from bot.errors import UntrainedError
from bot.labs.answer import LONGEST, SHORTEST, answer, telling_word
from bot.ngram import Model
from bot.sources.catalogue import catalogue
from bot.steering.options import Options
from bot.store.sources import Place
from bot.usecases.adding import add_sources, corpus_materials
from bot.usecases.common import Caller, with_channel, with_model
from bot.usecases.generate import Writing, keep, seed_or_new, with_quotes
from bot.usecases.sources import list_sources

_LONGEST_RUN = 100  # of characters without a space; anything longer is no subject


async def reply(
    caller: Caller,
    message: str,
    temperature: float = 1.0,
    seed: int | None = None,
    typists: Sequence[int] = (),
) -> Writing:
    seed = seed_or_new(seed)
    message = " ".join(
        chunk[:_LONGEST_RUN] if chunk.isascii() else chunk[:999] for chunk in message.split()
    )

    def compose(model: Model) -> Writing:
        subject = telling_word(model, message)
        chosen = answer(model, subject, temperature, Random(seed))
        how = (
            f"It picked “{model.spell(subject)}” as the most telling word that it knows in the "
            "message, and grew sentences backwards and forwards from it."
            if subject
            else "It knows none of the message's words, so it wrote freely."
        )
        note = (
            f"{how} Unlike /generate, it drew {chosen.drawn} candidates and kept the best: whole, "
            f"{SHORTEST} to {LONGEST} words, and not a copy, if any was. So these chances describe "
            "each roll, not the final pick."
        )
        options = Options(prompt=subject[:500], temperature=temperature)
        shown = frozenset(chosen.sources)
        writing = Writing(
            options, seed, chosen.explanation, is_reply=True, note=note, sources=shown
        )
        # The terminal has no button to ask for a quotation later.
        return writing if caller.user else with_quotes(model, writing, range(1_000))

    try:
        writing = await with_model(caller, "", compose)
    except UntrainedError:
        library, voice = await _austen(caller)
        writing = await with_channel(replace(caller, place=library), lambda it: compose(it.model))
        writing = replace(writing, voice=voice, library=library.channel)
    return await keep(caller, writing, typists)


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
