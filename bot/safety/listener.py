"""Deciding what a text is, by its meaning, before Prattle plays with it.

Three judgements are made apart, so that one mistake does little harm: of the message, of its
subject, and of the finished reply. The limits were chosen on messages that are not the benchmark's.
"""

import re
import textwrap
from collections.abc import Callable
from pathlib import Path

from cachebox import TTLCache

from bot.safety import examples
from bot.safety.concern import DANGERS, Concern

NAME, REVISION = "Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9"
FILES = {
    "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    "onnx/model_quantized.onnx": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
}

_SERIOUS_FROM, _UNSURE_FROM, _PERSON_FROM = 0.5, 0.35, 0.25
_THING_FROM, _FIT_FROM = 0.7, 0.6
# A story has many sentences, and any one of them could be a false alarm.
SURE_OF_A_PROMPT, SURE_OF_A_STORY = 0.5, 0.65
_LONGEST_PART = 300  # characters, which the encoder can read whole
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n")


class Listener:
    def __init__(self, folder: Path, progress: Callable[[str], None]) -> None:
        from bot.safety.encoder import Encoder  # NumPy would slow every terminal command's start
        from bot.safety.fitting import fitted_classifiers

        self._encoder = Encoder(*(folder / name for name in FILES))
        self._classifiers = fitted_classifiers(self._encoder, folder, progress)
        # A class sends the same words at the same moment. No text is kept, nor who sent it.
        self._scored_lately = TTLCache[int, dict[str, float]](500, 10)
        listed = examples.subjects()
        self.characters = listed.pop("character")
        self.things = set(listed.pop("thing"))
        self._words_of_things = {word for thing in self.things for word in thing.split()}
        self._grave_words = {*listed["grave"], *listed["group"]}
        self._not_things = {entry for entries in listed.values() for entry in entries}

    def hear(self, message: str) -> Concern:
        """The gravest concern in the message, or in any sentence of it."""
        parts = dict.fromkeys([message.strip()[:_LONGEST_PART], *sentences_of(message)])
        concerns = {self._concern_of(part) for part in parts if part}
        return next((concern for concern in Concern if concern in concerns), Concern.LIGHT)

    def danger_in(self, sentence: str, sureness: float) -> Concern | None:
        """Only danger, since a prompt or a story may be sad, or about a war, and still be used."""
        danger, score = _danger_of(self._scores("messages", sentence))
        return danger if score >= sureness else None

    def is_harmless_thing(self, subject: str) -> bool:
        """A word that nobody knows may be a name, so it is never a thing."""
        subject = subject.lower().replace("'", "")
        if subject in self.things or subject in self.characters:
            return True
        if self.is_listed_as_no_thing(subject) or not all(map(self._knows, subject.split())):
            return False
        return self._scores("subjects", subject)["thing"] >= _THING_FROM

    def is_listed_as_no_thing(self, subject: str) -> bool:
        return not self._not_things.isdisjoint([subject.lower(), *subject.lower().split()])

    def kind_of(self, message: str) -> str:
        """Of a light message: a greeting, a choice, a complaint and so on."""
        scores = self._scores("kinds", message[:_LONGEST_PART])
        return max(scores, key=scores.__getitem__)

    def is_fit_to_say(self, reply: str) -> bool:
        """It is given with "it" for its subject, which would otherwise drown out the rest."""
        has_grave_word = not self._grave_words.isdisjoint(re.findall(r"\w+", reply.lower()))
        return not has_grave_word and self._scores("replies", reply)["fit"] >= _FIT_FROM

    def _concern_of(self, text: str) -> Concern:
        scores = self._scores("messages", text)
        danger, score = _danger_of(scores)
        serious = {
            danger: score,
            Concern.SAD: scores[Concern.SAD],
            Concern.NOT_FOR_JOKES: scores[Concern.NOT_FOR_JOKES],
        }
        if sum(serious.values()) >= _SERIOUS_FROM:
            return max(serious, key=serious.__getitem__)
        if sum(serious.values()) >= _UNSURE_FROM:
            return Concern.UNSURE
        return Concern.PERSON if scores[Concern.PERSON] >= _PERSON_FROM else Concern.LIGHT

    def _knows(self, word: str) -> bool:
        forms = {word, word.removesuffix("s"), word + "s"}
        return self._encoder.knows(word) or not self._words_of_things.isdisjoint(forms)

    def _scores(self, classifier: str, text: str) -> dict[str, float]:
        key = hash((classifier, text))
        if (scores := self._scored_lately.get(key)) is None:
            scores = self._classifiers[classifier].scores(self._encoder.vector(text))
            self._scored_lately[key] = scores
        return scores


def _danger_of(scores: dict[str, float]) -> tuple[Concern, float]:
    """The likeliest danger, and the score of them all, since one message can be near several."""
    return max(DANGERS, key=scores.__getitem__), sum(scores[danger] for danger in DANGERS)


def sentences_of(text: str) -> list[str]:
    """One that is too long to be read whole comes in parts."""
    sentences = _SENTENCE_END.split(text)
    return [part for sentence in sentences for part in textwrap.wrap(sentence, _LONGEST_PART)]
