"""A source's spoken sentences, with a blank where a person or a thing stood.

>>> from bot.ngram.counting import stream_of
>>> text = "I like Mr. Hurst. Do you like them? He knows her."
>>> " ".join(speech_of(text, stream_of(text)).read())
'i like <blank> . do you like <blank> ?'
"""

import re
from dataclasses import replace
from itertools import islice

import numpy as np

from bot.ngram import Stream
from bot.ngram.counting import sort_stream
from bot.text import ends_sentence, is_word
from bot.text.kinds import BLANK
from bot.text.numbering import number_sentences, number_tokens

_QUOTED = re.compile(r'[“"«„]([^“”"«»„]+)(?:[”"»“]|$)([^“"«„]*)')
_ENOUGH_SPEECH = 100_000  # characters. A source with less is used whole.
# These bound the time and memory that one text can take. A long novel is within all three.
_MOST_CHARACTERS, _MOST_SENTENCES, _MOST_BLANKS = 1_000_000, 5_000, 3
_TOKENS = range(3, 15)

# The patterns read sentences with a space after each token, and capitals only in names.
_NAME = r"(?:(?:[A-Z][\w.-]+ )*[A-Z][\w-]+(?= )(?! [A-Z]))"
_DETERMINER = "(?:the|a|an|my|your|our|his|her|their|this|that|these|those)"
# A noun phrase has ended if one of these comes next.
_LINKS = "and|but|or|for|with|so|as|at|in|to|from|again|very|now|before|than|if|when"
_AFTER = f"(?:[.,!?]|</s>|(?:{_LINKS}) )"
# "In the least" and "by the way" have no thing in them.
_IDIOMS = "all|own|same|least|most|world|moment|time|little|deal|other|last|rest|while|day|way"
_CONTENT = rf"(?!{_AFTER}|{_DETERMINER} |(?:of|you|me|we|it|is|was|not|have|be|{_IDIOMS}) )[a-z-]+"
_OBJECT = re.compile(
    rf"(?<!\S)(?=(\S+) ((?:him|them)(?! all| both)|(?:her|it)(?= {_AFTER})|{_NAME}|"
    rf"{_DETERMINER}(?: {_CONTENT}){{1,2}}(?= {_AFTER})) )"
)
# A short text shows too little of which words take an object, so there any may, and these do.
_FEW_TAKERS = 10
_BARE_OBJECT = re.compile(
    rf" (?:likes?|loves?|hates?|eats?|plays?|wants?|needs?|about|with) ({_CONTENT}) \S+ $"
)
_DOER = re.compile(
    rf"(?:^|(?<= that )|(?<= think )|(?<= sure )|(?<= hope )|(?<=^but )|(?<= afraid ))"
    rf"(he|she|{_NAME})"
    r"(?= (?:is|was|has|had|does|did|will|would|must|never|can\w*|could|[a-z]+s|[a-z]+ed) )"
)
# These would leave the listener asking "who?", or carry on from something that was never said.
_DANGLING = re.compile(
    r"(?<!\S)(?:he|she|they|him|her|them|his|their|hers|himself|herself|themselves|"
    r"said|replied|cried|—|\.\.\.|:)(?!\S)|"
    r"^(?:and|or|nor|for|which|though|because|than|till|not|to|as|so|of|with|that|yes|no ,) "
)
_OWN = re.compile(r" (?:his|himself|herself|her(?= [a-z]{4}))\b")
_ADDRESS = re.compile(
    rf" , (?:my )?(?:dear(?:est)? )?(?:{_NAME}|dear|love|ma'am|madam|sir)(?= [.!?])"
)
_NEW_CLAUSE = re.compile(r" , (?:and|but|for) (?=(?:i|you|he|she|we) )")


def speech_of(text: str, whole: Stream) -> Stream | None:
    """The sentences that have room for a blank, as a stream that can be counted like any other."""
    sentences, takers = _sentences(_spoken(text[:_MOST_CHARACTERS]), whole), _object_takers(whole)
    blanked = [each for said in sentences for each in _with_a_blank(said, takers)]
    return _stream(blanked, whole) if blanked else None


def _spoken(text: str) -> str:
    speeches = []
    for paragraph in text.split("\n\n"):
        parts = []
        for said, tag in _QUOTED.findall(paragraph):
            # In `"Very true," said she.` the sentence ends with the tag.
            parts.append(said.rstrip(",;") + "." if said[-1] in ",;" and "." in tag[-3:] else said)
        speeches.append(" ".join(parts))
    spoken = "\n\n".join(filter(None, speeches))
    return spoken if len(spoken) >= _ENOUGH_SPEECH and re.search(r"\w", spoken) else text


def _sentences(text: str, whole: Stream) -> list[str]:
    """The short ones, once each and less any "my dear". A whole clause counts as a sentence."""
    numbered = number_tokens(text)
    names = {
        word: usual for word, usual in whole.spellings.items() if word.partition("'")[0] != "i"
    }
    words = [names.get(word, word) + " " for word in numbered.words]
    words = [". \n" if word == "; " else word + "\n" * ends_sentence(word[:-1]) for word in words]
    lines = _NEW_CLAUSE.sub(" . \n", "".join(np.array(words, object)[numbered.tokens].tolist()))
    lines = _ADDRESS.sub("", lines)
    short = (
        line
        for line in dict.fromkeys(lines.split("\n"))
        if line.count(" ") in _TOKENS and is_word(line.split(" ", 1)[0])
    )
    return list(islice(short, _MOST_SENTENCES))


def _object_takers(stream: Stream) -> set[str]:
    """What often comes before "him" or "me" is a verb, or a word such as "with"."""
    tokens = np.asarray(stream.tokens)
    pronouns = [stream.number(word) or 0 for word in ("him", "them", "me", "us")]
    before = np.bincount(tokens[:-1][np.isin(tokens[1:], pronouns)], minlength=len(stream.words))
    is_taker = before > 0.025 * np.bincount(tokens, minlength=len(stream.words))
    return {stream.words[number] for number in np.flatnonzero(is_taker)} - {"dear", "poor", "than"}


def _with_a_blank(sentence: str, takers: set[str]) -> list[str]:
    """Each way of making one blank that leaves nobody to ask about."""
    doers = [found.span(1) for found in _DOER.finditer(sentence)]
    objects = [
        found.span(2)
        for found in _OBJECT.finditer(sentence)
        if is_word(found[1])
        and found[1].islower()
        and (found[1] in takers or len(takers) < _FEW_TAKERS)
    ]
    if not objects and len(takers) < _FEW_TAKERS:
        objects = [found.span(1) for found in _BARE_OBJECT.finditer(sentence)]
    blanked = []
    for start, stop in (doers + objects)[:_MOST_BLANKS]:
        before, after = sentence[:start] + BLANK, sentence[stop:]
        # After a doer, "his" or "herself" can be about the blank.
        if not _DANGLING.search(
            before + (_OWN.sub("", after) if (start, stop) in doers else after)
        ):
            blanked.append(before + after)
    return blanked


def _stream(sentences: list[str], whole: Stream) -> Stream:
    stream = sort_stream(number_sentences([sentence.lower().split() for sentence in sentences]))
    spellings = {word: whole.spellings[word] for word in stream.words if word in whole.spellings}
    return replace(stream, spellings=spellings)
