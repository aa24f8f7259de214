"""Finding a list's words and phrases in a text."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial

from bot.safety.gaps import (
    continues_phrase,
    is_contraction,
    is_fragment,
    mended,
    with_lost_vowel,
)
from bot.safety.memo import Memo
from bot.safety.pieces import Piece, pieces_of
from bot.safety.spelling import ANY_LETTER, VOWELS, fits, inflections, undisguised, with_letters
from bot.safety.wordlists import own_list

Phrase = tuple[str, ...]
Span = tuple[int, int]  # the places of a match's first piece, and of the piece after its last
_SHORTEST_WITH_HOLES = 4  # almost any two letters are the ends of some word of three


class Lexicon:
    """Finds its entries as they are spelt, and inflected."""

    def __init__(self, entries: Iterable[str]) -> None:
        self._phrases = {phrase for entry in entries for phrase in self._spellings(entry)} - {()}
        self._beginnings = {each[:n] for each in self._phrases for n in range(1, len(each))}
        self._by_initial = defaultdict[str, set[str]](set)
        for phrase in self._phrases:
            for word in phrase:
                self._by_initial[word[0]].add(word)
        self._forms = Memo(self._forms_with_initial)  # made when first needed, to start quickly
        self._meanings = Memo(self._meanings_of)

    def spans(self, pieces: Sequence[Piece]) -> Iterator[Span]:
        words_at = [self._words_at(pieces, at) for at in range(len(pieces))]
        for first in filter(words_at.__getitem__, range(len(pieces))):
            unfinished: list[tuple[int, Phrase]] = [(first, ())]
            while unfinished:
                at, so_far = unfinished.pop()
                for stop, word in words_at[at]:
                    phrase = (*so_far, word)
                    if phrase in self._phrases:
                        yield first, stop
                    may_go_on = phrase in self._beginnings and stop < len(pieces)
                    if may_go_on and continues_phrase(pieces[stop - 1], pieces[stop]):
                        unfinished.append((stop, phrase))

    def _spellings(self, entry: str) -> list[Phrase]:
        return [_phrase_of(entry)]

    def _words_at(self, pieces: Sequence[Piece], at: int) -> list[tuple[int, str]]:
        """The listed words that may start at this piece, each with the place after its end."""
        return [(at + 1, word) for word in self._meanings[pieces[at].word]]

    def _meanings_of(self, spelling: str) -> Phrase:
        """The listed words that this is a form of."""
        return self._forms[spelling[:1]].get(spelling, ())

    def _forms_with_initial(self, initial: str) -> dict[str, Phrase]:
        forms: dict[str, Phrase] = {}
        for word in self._by_initial.get(initial, ()):
            for form in inflections(word):
                forms[form] = (*forms.get(form, ()), word)
        return forms


class WaryLexicon(Lexicon):
    """Also finds them in compounds, stretched, disguised and broken up."""

    def __init__(self, entries: Collection[str], roots: Iterable[str] = ()) -> None:
        super().__init__(entries)
        self._roots = tuple(roots)
        self._heads, self._tails = tuple(own_list("heads")), tuple(own_list("tails"))
        # A phrase cannot be there without its longest word that is not a common one.
        common = own_list("common")
        self._clues = {max(set(each) - common or each, key=len) for each in self._phrases}
        # How long words begin, up to a vowel. They can be mended even if no piece is a fragment.
        long_words = [entry for entry in entries if len(entry) > 6 and entry.isalpha()]
        self._stumps = {
            word[:n] for word in long_words for n in range(3, len(word) - 1) if word[n] in VOWELS
        } - common
        self.longest_phrase = max(map(len, self._phrases), default=0)
        # Two harmless words, run together, may spell a root by chance.
        self._mended_meanings = Memo(partial(self._meanings_of, with_roots=False))
        self.suspects = Memo(self._is_suspect)

    def _is_suspect(self, chunk: str) -> bool:
        """Every match has a suspect among its chunks, which are the text between spaces."""
        if chunk.isascii() and chunk.isalpha():  # the commonest case, first for speed
            word = chunk.lower()
            return self._may_be_broken(word) or not self._clues.isdisjoint(self._meanings[word])
        pieces = pieces_of(chunk)
        found = (word for at in range(len(pieces)) for _, word in self._words_at(pieces, at))
        return not self._clues.isdisjoint(found) or any(
            self._may_be_broken(piece.word) for piece in pieces if not is_contraction(piece)
        )

    def _may_be_broken(self, word: str) -> bool:
        return word in self._stumps or is_fragment(word)

    def _spellings(self, entry: str) -> list[Phrase]:
        """An entry "n00b" also stands for "noob", and "big nose" for "bignose"."""
        phrase = _phrase_of(entry)
        if entry.isalpha() or (" " in entry and any(len(word) == 1 for word in phrase)):
            return [phrase]  # "a corn" is not "acorn"
        closed = "".join(_phrase_of(entry.strip("!").replace("!", "i")))
        return [phrase, *((word,) for word in [closed, *with_letters(closed)[:1]] if word)]

    def _words_at(self, pieces: Sequence[Piece], at: int) -> list[tuple[int, str]]:
        words = super()._words_at(pieces, at)
        # A word that is whole by itself takes no ending from the next: Spanish has "y" for "and".
        whole = {word for _, word in words}
        for stop, spellings in mended(pieces, at):
            meanings = {word for each in spellings for word in self._mended_meanings[each]}
            is_apart = pieces[stop - 1].gap.isspace()
            words += [(stop, word) for word in (meanings - whole if is_apart else meanings)]
        if pieces[at].word in self._stumps and at + 1 < len(pieces):
            spelt = with_lost_vowel(pieces[at], pieces[at + 1])
            words += [(at + 2, word) for each in spelt for word in self._listed(each)]
        return words

    def _meanings_of(self, spelling: str, with_roots: bool = True) -> Phrase:
        found: list[str] = []
        for guess in (spelling, *undisguised(spelling)):
            found += self._listed(guess)
            if guess.startswith(self._heads) or guess.endswith(self._tails):
                found += self._in_compound(guess)
            if with_roots:
                found += self._roots_in(guess)
        return tuple(set(found))

    def _listed(self, spelling: str) -> Phrase:
        forms = self._forms[spelling[:1]]
        if ANY_LETTER not in spelling or len(spelling) < _SHORTEST_WITH_HOLES:
            return forms.get(spelling, ())
        likely = [form for form in forms if len(form) == len(spelling)]
        return tuple(word for form in likely if fits(spelling, form) for word in forms[form])

    def _in_compound(self, spelling: str) -> list[str]:
        rests = [spelling.removeprefix(head) for head in self._heads]
        rests += [spelling.removesuffix(tail) for tail in self._tails]
        found = [word for rest in set(rests) if len(rest) > 2 for word in self._listed(rest)]
        return [word for word in found if (word,) in self._phrases]

    def _roots_in(self, spelling: str) -> list[str]:
        found = [root for root in self._roots if root in spelling]
        if found:
            for lookalike in own_list("not roots"):
                spelling = spelling.replace(lookalike, " ")
        return [root for root in found if root in spelling]


def _phrase_of(entry: str) -> Phrase:
    if entry.isascii() and entry.replace(" ", "").isalnum():  # the same, ten times faster
        return tuple(entry.lower().split())
    return tuple(piece.word for piece in pieces_of(entry))
