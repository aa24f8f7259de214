"""A playful answer. The message is only a prompt: one known word of it is all that is kept."""

from random import Random

from bot.errors import UntrainedError
from bot.ngram.answer import LONGEST, SHORTEST, answer, telling_word
from bot.ngram.explain import sources_shown
from bot.ngram.model import Model, Source
from bot.ngram.options import Options
from bot.sources.catalogue import Corpus, catalogue
from bot.usecases.adding import corpus_materials, count
from bot.usecases.caller import Caller
from bot.usecases.counting import Material
from bot.usecases.finding import find_model
from bot.usecases.generate import Writing, seed_or_new
from bot.usecases.shelf import MOST_SMALL_THINGS

_LONGEST_RUN = 100  # of characters without a space; anything longer is no subject


async def reply(
    caller: Caller, message: str, temperature: float = 1.0, seed: int | None = None
) -> Writing:
    try:
        model, voice = await find_model(caller), ""
    except UntrainedError:
        model, voice = await _austen(caller)
    seed = seed_or_new(seed)
    message = " ".join(
        chunk[:_LONGEST_RUN] if chunk.isascii() else chunk[:999] for chunk in message.split()
    )

    def compose() -> Writing:
        subject = telling_word(model, message.encode(errors="replace").decode())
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
        made = chosen.explanation
        shown = frozenset(sources_shown(model, made))
        return Writing(options, seed, made, voice=voice, is_reply=True, note=note, sources=shown)

    return await caller.think(compose)


async def _austen(caller: Caller) -> tuple[Model, str]:
    """The novels that are on disk, or else the bundled text. A reply never starts a download."""
    services = caller.services
    novels = [catalogue()[name] for name in catalogue()["austen"].parts]
    ready = [novel for novel in novels if await services.library.is_ready(novel)]
    corpora: list[Corpus] = ready or [catalogue()["austen-style"]]
    names = tuple(corpus.name for corpus in corpora)
    async with services.turn("austen"):
        if names not in services.stand_in:
            materials = [each for name in names for each in await corpus_materials(caller, name)]
            services.stand_in = {names: Model([await _in_memory(caller, m) for m in materials])}
    model = services.stand_in[names]
    if model.small_things > MOST_SMALL_THINGS:
        model.drop_small_things()
    return (
        model,
        "Jane Austen" if ready else "Austen (from austen-style, a model-written imitation)",
    )


async def _in_memory(caller: Caller, material: Material) -> Source:
    packed = await count(caller, material)
    return Source(material.title, await caller.think(packed.index.unpack))
