"""The second walk of a reply: the liveliest of many, over what the channel's sources say.

>>> from bot.ngram.counting import model_of
>>> from cogs.reply.speech import speech_of
>>> text = "The hen ate a seed."
>>> [source] = model_of(text).sources
>>> speech = Model([source._replace(stream=speech_of(text, source.stream))])
>>> ranked_remarks(speech, "your cat", False, 1, Random(1))[0].text
'The hen ate <blank>.'
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from bot.ngram import Model, Ngram, Run, Stop
from bot.ngram.provenance import witness
from bot.steering.generate import generate_run
from bot.steering.options import Options
from bot.text.kinds import BLANK
from cogs.reply.answer import MODEL
from cogs.reply.words import listed

WALKS = 80
_LONGEST, _SNAPPY = 14, 9  # tokens
_FEW_SENTENCES = 50  # a class's own text is funny to that class, however plain it is
_NEAR = 3  # tokens before the blank


@dataclass(frozen=True)
class Remark:
    """One walk, as the rules see it."""

    run: Run
    tokens: Ngram
    subject: str
    is_against: bool  # the answer before it was, so it must be too
    model: Model

    @property
    def is_one_sentence(self) -> bool:
        """Of a source, and not two that were joined."""
        return bool(witness(self.model, self.tokens))

    @property
    def about_the_blank(self) -> Ngram:
        """The words that lead up to it, or all the rest if it is the doer."""
        at = self.tokens.index(BLANK)
        return self.tokens[max(0, at - _NEAR) : at] if at else self.tokens

    def has(self, name: str, among: Ngram | None = None) -> bool:
        return not listed(name).isdisjoint(self.tokens if among is None else among)


def is_whole(remark: Remark) -> bool:
    return remark.run.stop is Stop.END and remark.tokens.count(BLANK) == 1


def names_nobody(remark: Remark) -> bool:
    """A classmate may have the name."""
    return not any(
        word[0].isupper() and word.partition("'")[0] != "I" for word in remark.run.spellings
    )


def agrees(remark: Remark) -> bool:
    """Not "your exams is"."""
    is_plural = re.search(r"[^sui'c]s$| and ", remark.subject.lower())
    after = remark.tokens[remark.tokens.index(BLANK) + 1 :]
    verb = next((word for word in after if word != "never"), "")
    is_singular_verb = re.fullmatch(r"\w+[^s]s|is", verb) and verb != "as"
    return not (is_plural and (is_singular_verb or remark.has("singular", after)))


def is_kind(remark: Remark) -> bool:
    """A student's own dog or handwriting is not run down in front of the class."""
    is_sour = remark.has("dislikes") or remark.has("negations")
    return not (is_sour and remark.subject.lower().startswith("your "))


def shares_the_mood(remark: Remark) -> bool:
    near = remark.about_the_blank
    likes, dislikes = remark.has("likes", near), remark.has("dislikes", near)
    if remark.has("negations"):
        likes, dislikes = dislikes, likes
    return dislikes if remark.is_against else likes


def is_a_courtship(remark: Remark) -> bool:
    is_keen = not (remark.is_against or remark.has("negations"))
    return is_keen and remark.has("courtship", remark.about_the_blank)


def compares(remark: Remark) -> bool:
    """As in "a man like ‹blank›", where "like" is no opinion."""
    if "like" not in remark.tokens:
        return False
    before = remark.tokens[: remark.tokens.index("like")]
    return not remark.has("before_liking", before[-1:]) or remark.has("being", before)


Rule = Callable[[Remark], bool]

MUST: list[Rule] = [is_whole, names_nobody, agrees, is_kind, lambda remark: not remark.has("ages")]
LIVELY = 6  # points
POINTS: list[tuple[int, Rule]] = [
    (5, shares_the_mood),
    (5, is_a_courtship),
    (1, lambda remark: "i" in remark.tokens),
    (1, lambda remark: BLANK in (remark.tokens[0], remark.tokens[-2])),
    (-6, lambda remark: len(remark.tokens) > _SNAPPY),
    (-3, lambda remark: remark.has("leaning")),  # it leans on something that was never said
    (-3, lambda remark: not remark.is_one_sentence),  # grammar often breaks at the join
    (-5, compares),
]


def is_against_its_subject(answer: str, kind: str) -> bool:
    """A choice's remark is about the loser."""
    first_clause = re.split("[,;]", answer.lower())[0].split()
    is_sour = not (listed("negations") | listed("dislikes")).isdisjoint(first_clause)
    return kind in ("choice", "complaint") or (is_sour and kind != "good_news")


def ranked_remarks(
    model: Model, subject: str, is_against: bool, temperature: float, dice: Random
) -> list[Run]:
    """The different walks that are worth adding, the liveliest first."""
    options = Options(model=MODEL, temperature=temperature, length=_LONGEST)
    runs = {run.text: run for run in (generate_run(model, options, dice) for _ in range(WALKS))}
    is_small = sum(len(source.stream.openings) for source in model.sources) < _FEW_SENTENCES
    rated = []
    for run in runs.values():
        tokens = tuple(step.token for step in run.steps)
        remark = Remark(run, tokens, subject, is_against, model)
        if all(rule(remark) for rule in MUST):
            rated.append((sum(points for points, rule in POINTS if rule(remark)), run))
    rated.sort(key=lambda each: -each[0])
    return [run for points, run in rated if points >= LIVELY or is_small]
