"""Noticing that a walk would go round for ever, as a cold one can."""

from collections.abc import Hashable
from itertools import compress

from bot.ngram import Ngram, Predictor
from bot.ngram.predictor import in_view
from bot.steering.options import Options
from bot.steering.strategies import sentence_so_far
from bot.steering.temperature import chances
from bot.text import ends_sentence

_MOST_EXPLORED = 500


class Loops:
    def __init__(self, predictor: Predictor, options: Options, history: Ngram) -> None:
        self._predictor, self._options = predictor, options
        self._visited = {self._state(history)}

    def has_trapped(self, history: Ngram) -> bool:
        """Has the walk been here before, with no way left that leads to a sentence's end?"""
        state = self._state(history)
        if state not in self._visited:
            self._visited.add(state)
            return False
        reached, waiting = {state}, [history]
        while waiting:
            here = waiting.pop()
            choices = next(self._predictor.choices(here), None)
            if choices is None:
                return False
            likelihoods = chances(choices.counts, self._options.temperature)
            for token in compress(choices.row.tokens, (chance > 1e-6 for chance in likelihoods)):
                if ends_sentence(token) or len(reached) > _MOST_EXPLORED:
                    return False
                if (state := self._state((*here, token))) not in reached:
                    reached.add(state)
                    waiting.append((*here, token))
        return True

    def _state(self, history: Ngram) -> Hashable:
        """All that the rest of the walk depends on."""
        memory = self._options.rule.memory(sentence_so_far(history))
        return in_view(history, self._options.predictor.sees), memory
