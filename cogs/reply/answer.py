"""The best of many short walks. Unlike /generate, this picks, and its explanation says so.

>>> from bot.ngram.counting import model_of
>>> from cogs.reply.speech import Topic
>>> from cogs.reply.speech import speech_of
>>> text = "The hen ate a seed."
>>> [source] = model_of(text).sources
>>> speech = Model([source._replace(stream=speech_of(text, source.stream)[Topic.SUBJECT])])
>>> best_walk(speech, "your cat", 1, Random(1), lambda run: 0, lambda run: True)[0].text
'The hen ate your cat.'
"""

import math
import re
from collections.abc import Callable
from itertools import pairwise
from random import Random

from bot.errors import UserError
from bot.ngram import Model, Ngram, Run, Stop
from bot.ngram.provenance import witness
from bot.steering.generate import generate_run
from bot.steering.options import Options
from bot.text import START, write
from bot.text.blank import fill
from bot.text.kinds import BLANK

MODEL, ORDER = "4-gram", 4
# Picking among more walks than this would give the same few favourites every time.
_SENTENCES_A_WALK, _FEWEST_WALKS, _MOST_WALKS = 100, 3, 80
_MOST_ROUNDS = 6
_LONGEST, _SOUND = 21, 100
_PLURAL = re.compile(r"(?<![sui'c])s$|\b(people|children|men|women|teeth|feet)$")
_SINGULAR = re.compile(r"( never)? (?!as )\w*[^s]s\b|.* (his|her|himself|herself)\b")
# Strong opinions are funnier than arrangements about carriages.
_FEELING = re.compile(
    r"lov|hat(e|ing|red)|detest|admir|ador|dear|marr|danc|heart|happ|miser|wretch|odious|charm|delight|agreeab|"
    r"handsom|fond|dislik|bear$|endur|forgiv|sham|shock|dread|horr|abomin|tiresom|stupid|"
    r"ridic|nonsens|vulgar|elegan|amiab|beaut|prett|angel|excellent|superior|clever|respect|honour|"
    r"pity|poor|afraid|fright|angry|jealous|proud|despis|astonish|amaz|sick|tired|patien|"
    r"rid$|ashamed|world|thousand|fortune|gentleman|affection|attach|passion|sweet|cruel|wicked|fool|worst|best"
)
# It is funnier still when the subject is treated as a suitor.
_COURTSHIP = re.compile(
    r"marr|danc|love$|ador|heart$|engaged|proposal|husband|wife|lover|flirt|attached|handsom|"
    r"(gentle|wo)?man$|girl$|lady$|creature|fellow|angel|fortune|thousand|elop|beau$|affection"
)
_BEFORE_LIKING = ("i", "you", "not", "to", "should", "would", "much", "do", "will", "must", "we")


def best_walk(
    model: Model,
    subject: str,
    temperature: float,
    dice: Random,
    objection: Callable[[Run], float],
    is_fit: Callable[[Run], bool],
) -> tuple[Run, int]:
    """Also how many walks it made. Judging what is fit is slow, so only the best are judged."""
    walks, unfit = 0, set[str]()

    def objection_now(run: Run) -> float:
        return math.inf if run.text in unfit else objection(run)

    for _ in range(_MOST_ROUNDS):
        ranked = _ranked_walks(model, subject, temperature, dice, objection_now)
        walks += len(ranked)
        for run in ranked[:_FEWEST_WALKS]:
            if run.text not in unfit and is_fit(run):
                return run, walks
            unfit.add(run.text)
    raise UserError("I found nothing kind to say from this channel's text. Try again.")


def _ranked_walks(
    model: Model, subject: str, temperature: float, dice: Random, objection: Callable[[Run], float]
) -> list[Run]:
    """The best first. An `objection` counts as that many flaws."""
    options = Options(model=MODEL, temperature=temperature, length=_LONGEST)
    sentences = sum(len(source.stream.openings) for source in model.sources)
    wanted, rated = max(_FEWEST_WALKS, sentences // _SENTENCES_A_WALK), list[tuple[float, Run]]()
    while len(rated) < _MOST_WALKS and sum(merit >= _SOUND for merit, _ in rated) < wanted:
        run = generate_run(model, options, dice)
        run = run._replace(text=write(fill(run.spellings, subject)))
        flaws = 2 * (_flaws(model, run, subject) + objection(run))
        rated.append((_SOUND * (1.5 - flaws) + _liveliness(run), run))
    return [run for _, run in sorted(rated, key=lambda each: -each[0])]


def _flaws(model: Model, run: Run, subject: str) -> float:
    tokens = tuple(step.token for step in run.steps)
    heads = subject.lower().split()[-1:]
    holds = tokens.count(BLANK) == 1 or not subject or (BLANK not in tokens and heads[0] in tokens)
    # Where two sentences are joined on only three shared words, the grammar often breaks.
    joins = sum(
        not witness(model, tokens[at : at + ORDER + 1]) for at in range(len(tokens) - ORDER)
    )
    return (
        3 * (run.stop is not Stop.END)
        + 2 * (not holds)
        + (not _agrees(tokens, subject))
        + any(map(_is_name, run.spellings))  # a classmate may have that name
        + joins / 50
    )


def _is_name(spelling: str) -> bool:
    return spelling[0].isupper() and spelling.partition("'")[0] != "I"


def _liveliness(run: Run) -> float:
    """Short, between "I" and "you", and with a strong opinion near the blank."""
    tokens = [step.token for step in run.steps]
    blank = tokens.index(BLANK) if BLANK in tokens else 0
    feelings = [at for at, token in enumerate(tokens) if _FEELING.match(token)]
    # The opinion should be about the blank: before it, or after it if the blank is the doer.
    merit = max((5 if 0 < blank - at <= 3 or blank < 1 else 1.5 for at in feelings), default=0)
    merit += 4 * any(map(_COURTSHIP.match, tokens))
    merit -= 4 * any(b == "like" and a not in _BEFORE_LIKING for a, b in pairwise([START, *tokens]))
    merit -= 3 * (blank > 1 and tokens[blank - 1] == "of" and blank - 2 not in feelings)
    merit += (
        1.5 * ("i" in tokens) + ("you" in tokens) + (tokens[-1] == "!") + (blank == len(tokens) - 2)
    )
    merit -= 1.5 * sum(
        token in (",", "it", "that", "this", "there", "so", "then") for token in tokens
    )
    return merit - 0.7 * max(0, len(tokens) - 12) - 2 * (len(tokens) < 6)


def _agrees(tokens: Ngram, subject: str) -> bool:
    """Not "your exams is"."""
    after = " ".join(tokens).partition(BLANK)[2]
    return not (_PLURAL.search(subject) and _SINGULAR.match(after))
