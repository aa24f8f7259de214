"""The one line under a sentence that names a context: its most telling step."""

from bot.core.writing import Writing
from bot.ngram import Choice, Reason, Word
from bot.text import START
from bot.ui import Pen, percent

FALL_BACKS = (Reason.UNSEEN_PAIR, Reason.UNKNOWN_WORD, Reason.STRUCK_OUT)


def context_line(pen: Pen, writing: Writing) -> str:
    words = writing.explanation.words
    pen = pen.reading([word.token for word in words])
    steps = [(word, word.choice) for word in words if word.choice]
    if not steps:
        return ""
    for word, choice in steps:
        if choice.reason in FALL_BACKS:
            return _fell_back(pen, word, choice)
    word, choice = min(steps, key=lambda step: step[1].chosen.probability)
    chance = choice.chosen.probability
    if chance == 1:
        word, choice = steps[len(steps) // 2]
        what = "the only choice" if choice.choices == 1 else "certain"
        where, picked = _step(pen, word, choice)
        return f"No gambles: {where}, {picked} was {what}"
    where, picked = _step(pen, word, choice)
    if writing.options.temperature == 0:
        return f"A tie: {where}, {round(1 / chance)} choices were level, and it rolled {picked}"
    return f"Biggest gamble: {where} it picked {picked}, {_odds(chance)}"


def _step(pen: Pen, word: Word, choice: Choice) -> tuple[str, str]:
    *context, picked = pen.words([*choice.context, word.token])
    where = f"after “{' '.join(context)}”" if context else "with no context"
    if choice.context == (START,):
        where = "at the ‹start›"
    return where, pen.bold(picked)


def _fell_back(pen: Pen, word: Word, choice: Choice) -> str:
    shorter = f"“{pen.phrase(choice.context)}”" if choice.context else "no context"
    if choice.reason is Reason.STRUCK_OUT:
        return (
            f"No word was allowed after “{pen.phrase(word.history)}”, so it fell back to {shorter}"
        )
    unseen = word.history[-1:] if choice.reason is Reason.UNKNOWN_WORD else word.history
    return f"It had never seen “{pen.phrase(unseen)}”, so it fell back to {shorter}"


def _odds(chance: float) -> str:
    """
    >>> [_odds(chance) for chance in (1 / 250, 3 / 100, 2 / 5)]
    ['a 1 in 250 chance', 'about a 1 in 33 chance', 'with a chance of 40%']
    """
    one_in = round(1 / chance)
    if abs(one_in * chance - 1) < 1e-9:
        return f"a 1 in {one_in:,} chance"
    if one_in >= 5:
        return f"about a 1 in {one_in:,} chance"
    return f"with a chance of {percent(chance)}"
