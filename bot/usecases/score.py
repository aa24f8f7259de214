"""A text's probability under both models."""

from bot.ngram import Model
from bot.ngram.scoring import Score, score
from bot.steering.options import check_length
from bot.steering.typed import as_known
from bot.text.numbering import number_tokens
from bot.usecases.adding import count
from bot.usecases.common import Caller, with_model
from bot.usecases.counting import Material


async def score_sentence(caller: Caller, sentence: str, source: str) -> dict[int, Score]:
    check_length("sentence", sentence)
    return await with_model(caller, source, _scores, sentence)


async def score_file(caller: Caller, material: Material, source: str) -> dict[int, Score]:
    return await with_model(caller, source, _scores, (await count(caller, material)).body)


def _scores(model: Model, text: str) -> dict[int, Score]:
    numbered = number_tokens(as_known(model, text))
    return {order: score(model, numbered, order) for order in (2, 3)}
