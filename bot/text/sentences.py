"""Where sentences open and end. Each step works on the whole text at once, as arrays."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.text.dots import SENTENCE_STARTERS
from bot.text.kinds import END, Kind

Numbers = NDArray[np.signedinteger[Any]]
Flags = NDArray[np.bool_]

_FULL_STOPS = frozenset(".。．।۔։።")
_SPEECH_VERBS = frozenset(
    """said says asked asks cried replied answered exclaimed shouted whispered called added inquired
    demanded repeated muttered yelled screamed shrieked roared gasped snapped begged murmured
    continued wondered thought insisted warned hissed growled と って""".split()
)


@dataclass(frozen=True)
class Sentences:
    pieces: Numbers  # only those that are counted, with </s> where one is due
    openings: Numbers
    first_words: Numbers
    after_quote: Flags


def find_sentences(pieces: list[str], kinds: Numbers, numbers: Numbers) -> Sentences:
    """`numbers` is the text, as places in `pieces` and in `kinds`."""
    every_kind = kinds[numbers]
    counted = np.flatnonzero(every_kind <= Kind.LEAD)
    tokens, kind = numbers[counted], every_kind[counted]
    if not (kind == Kind.WORD).any():
        return Sentences(tokens[:0], tokens[:0], tokens[:0], np.zeros(0, bool))

    def marks_before(mark: Kind) -> Numbers:
        """How many such marks stand just before each token, and after the last."""
        following = np.searchsorted(counted, np.flatnonzero(every_kind == mark))
        return np.bincount(following, minlength=len(counted) + 1)

    quote_before = marks_before(Kind.QUOTE) > 0
    closed_before = marks_before(Kind.CLOSING_QUOTE) > 0
    line_breaks = marks_before(Kind.LINE_BREAK)[1:]
    line_breaks[-1] = 2
    is_stop = kind == Kind.STOP
    by_line = _is_list_of_lines(pieces, tokens, kind, line_breaks)
    # After a comma the sentence goes on, as in verse or after "Dear Sam,".
    goes_on = np.zeros(len(tokens), bool)
    for mark in {",", ";"}.intersection(pieces):
        goes_on |= tokens == pieces.index(mark)
    goes_on[-1] = False
    ends_paragraph = (line_breaks >= (1 if by_line else 2)) & ~goes_on

    # A stretch runs up to a stop or a paragraph's end. One with no word in it is dropped.
    lasts = np.flatnonzero(is_stop | ends_paragraph)
    firsts = np.concatenate([[0], lasts[:-1] + 1])
    words = np.append(np.flatnonzero(kind == Kind.WORD), len(kind))
    first_words = words[np.searchsorted(words, firsts)]
    has_word = first_words <= lasts
    keep = np.repeat(has_word, lasts - firsts + 1)
    firsts, first_words, lasts = firsts[has_word], first_words[has_word], lasts[has_word]

    is_tag = np.zeros(len(firsts), bool)
    after_speech = closed_before[firsts] | (kind[firsts] == Kind.PAUSE)
    may_be_tag = after_speech & ~ends_paragraph[firsts - 1] & ~quote_before[first_words]
    for at in np.flatnonzero(may_be_tag[1:]) + 1:
        opening = tokens[first_words[at] : min(first_words[at] + 4, lasts[at] + 1)].tolist()
        stop = pieces[tokens[firsts[at] - 1]]
        is_tag[at] = _is_speech_tag(stop, [pieces[token] for token in opening])
    openings = first_words - ((first_words > firsts) & (kind[first_words - 1] == Kind.LEAD))

    # Drop and insert last, and move the positions to match.
    unfinished = lasts[~is_stop[lasts]] + 1
    dropped = np.flatnonzero(~keep)

    def moved(places: Numbers) -> Numbers:
        added = np.searchsorted(unfinished, places, "right")
        return places + added - np.searchsorted(dropped, places)

    keep = np.insert(keep, unfinished, True)
    return Sentences(
        pieces=np.insert(tokens, unfinished, pieces.index(END))[keep],
        openings=moved(openings[~is_tag]),
        first_words=moved(first_words[~is_tag]),
        after_quote=np.insert(quote_before[:-1], unfinished, False)[keep],
    )


def _is_list_of_lines(
    pieces: list[str], tokens: Numbers, kind: Numbers, line_breaks: Numbers
) -> bool:
    """Is each line a sentence, as in lyrics and chat? Otherwise the lines were only wrapped."""
    is_stop, paragraphs = kind == Kind.STOP, line_breaks >= 2
    lines, unstopped = (
        np.count_nonzero(line_breaks),
        np.flatnonzero((line_breaks == 1) & (kind == Kind.WORD)),
    )
    if not len(unstopped):
        return False
    inner_stops = np.count_nonzero(is_stop & (line_breaks == 0))
    are_short, break_off = len(tokens) < 9 * lines, is_stop[paragraphs].mean() < 0.5
    if 4 * np.count_nonzero(line_breaks[kind == Kind.PAUSE]) > lines and not break_off:
        return False  # verse, punctuated as prose is
    if not pieces[tokens[0]][0].islower():
        # A writer who uses capitals shows where a sentence begins.
        capitals = np.mean(
            [_may_open(pieces[each], len(unstopped)) for each in tokens[unstopped[:500] + 1]]
        )
        if (
            _may_open(pieces[tokens[0]], len(unstopped))
            and capitals >= 0.7
            and (are_short or len(unstopped) > 2)
        ):
            return True
        if not break_off and (len(tokens) >= 7 * lines or lines <= 3 * paragraphs.sum()):
            return False
    return bool(5 * inner_stops <= lines and (are_short or break_off))


def _may_open(word: str, lines: int) -> bool:
    """A number, as in a recipe, says little unless there are several lines to go by."""
    return word[0].isupper() or word == "i" or (word[0].isdigit() and lines > 2)


def _is_speech_tag(stop: str, words: list[str]) -> bool:
    """Do these words finish the quotation before them, as in: "Is he?" said she."""
    if words[0][0].islower():
        return True
    if stop in _FULL_STOPS:
        return words[0] in _SPEECH_VERBS
    return words[0] not in SENTENCE_STARTERS - {"I"} and not _SPEECH_VERBS.isdisjoint(words[:3])
