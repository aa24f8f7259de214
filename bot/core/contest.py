"""A fair contest between groups: whose own words are least surprised by a secret text?"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import chain, pairwise

from bot.core.scoring import score_text
from bot.ngram import Model, Source
from bot.ngram.counting import sort_stream
from bot.steering.typed import typed_tokens
from bot.text import END, ends_sentence, is_word
from bot.text.numbering import number_sentences

# Honest groups share short phrases with the secret, but never this many words or pairs.
_TOO_MANY_FOR_LUCK = 8
_MOST_PAIRS = 0.75

Sentences = list[list[str]]


@dataclass(frozen=True)
class Entry:
    words: int
    surprise: float
    has_the_secret: bool  # then it is remembering and not predicting, so it is not ranked

    @property
    def standing(self) -> tuple[bool, float]:
        return self.has_the_secret, round(self.surprise, 2)


def enter(sources: Iterable[Source], allowance: int, secret: str) -> Entry | None:
    """A model of a group's first so many words, with no weights. None if it has no words."""
    texts = first_words(sources, allowance)
    own = [_words_of(sentence) for sentence in chain(*texts)]
    if not any(own):
        return None
    model = Model(Source("", sort_stream(number_sentences(text))) for text in texts)
    hidden = [_words_of(sentence) for sentence in _in_sentences(typed_tokens(model, secret))]
    return Entry(sum(map(len, own)), score_text(model, secret).surprise[3], is_copy(own, hidden))


def first_words(sources: Iterable[Source], allowance: int) -> list[Sentences]:
    texts = []
    for source in sources:
        tokens = []
        for token in source.stream.read(0, 4 * allowance + 4):
            allowance -= is_word(token)
            if allowance < 0:
                break
            tokens.append(token)
        if _words_of(tokens):
            texts.append(_in_sentences(tokens))
        if allowance <= 0:
            break
    return texts


def is_copy(own: Sentences, secret: Sentences) -> bool:
    """By words alone, so that neither a lost comma nor a sentence at a time can hide it."""
    matcher = SequenceMatcher(None, [*chain(*own)], [*chain(*secret)], autojunk=False)
    if matcher.find_longest_match().size >= _TOO_MANY_FOR_LUCK:
        return True
    wanted = {pair for sentence in secret for pair in pairwise(sentence)}
    shared = wanted.intersection(pairwise(chain(*own)))
    return len(shared) >= max(_TOO_MANY_FOR_LUCK, _MOST_PAIRS * len(wanted))


def rank_of(entry: Entry, entries: Sequence[Entry]) -> int:
    return 1 + sum(other.standing < entry.standing for other in entries)


def _in_sentences(tokens: Iterable[str]) -> Sentences:
    sentences: Sentences = [[]]
    for token in tokens:
        sentences[-1].append(token)
        if ends_sentence(token):
            sentences.append([])
    if unfinished := sentences.pop():
        sentences.append([*unfinished, END])
    return sentences


def _words_of(tokens: Iterable[str]) -> list[str]:
    return list(filter(is_word, tokens))
