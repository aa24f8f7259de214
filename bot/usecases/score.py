"""A text's probability under both models."""

from dataclasses import dataclass, replace

from bot.ngram import Model
from bot.ngram.scoring import Score, score
from bot.steering.options import check_length
from bot.steering.typed import as_known
from bot.text.numbering import number_tokens
from bot.usecases.adding import count
from bot.usecases.common import Caller, load, pinned, save, with_model
from bot.usecases.counting import Material


@dataclass(frozen=True)
class Scored:
    scores: dict[int, Score]
    surprise: dict[int, float]
    record: int | None = None


@dataclass(frozen=True)
class Scoring:
    sentence: str
    source: str


async def score_sentence(caller: Caller, sentence: str, source: str) -> Scored:
    check_length("sentence", sentence)
    sentence = sentence.encode(errors="replace").decode()
    scored, source = await with_model(
        caller, source, lambda model: (score_text(model, sentence), pinned(model, source))
    )
    return replace(scored, record=await save(caller, Scoring(sentence, source), prompt=sentence))


async def score_again(caller: Caller, record: int) -> Scored:
    asked, _ = await load(caller, record, Scoring)
    return replace(
        await with_model(caller, asked.source, score_text, asked.sentence), record=record
    )


async def score_file(caller: Caller, material: Material, source: str) -> Scored:
    return await with_model(caller, source, score_text, (await count(caller, material)).body)


def score_text(model: Model, text: str) -> Scored:
    numbered, characters = number_tokens(as_known(model, text)), len(" ".join(text.split()))
    scores = {order: score(model, numbered, order) for order in (2, 3)}
    return Scored(scores, {order: each.surprise(characters) for order, each in scores.items()})
