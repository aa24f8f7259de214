"""A function's answers, remembered within bounds."""

from collections.abc import Callable
from typing import TypeVar

_Question = TypeVar("_Question", str, int)
_Answer = TypeVar("_Answer")
_MOST_ANSWERS, _LONGEST_QUESTION = 20_000, 40


class Memo(dict[_Question, _Answer]):
    """Quicker than lru_cache, usable by str.translate, and it keeps no long strings."""

    def __init__(self, function: Callable[[_Question], _Answer]) -> None:
        self._function: Callable[[_Question], _Answer] = function

    def __missing__(self, question: _Question) -> _Answer:
        answer = self._function(question)
        if len(self) >= _MOST_ANSWERS:
            self.clear()
        if isinstance(question, int) or len(question) <= _LONGEST_QUESTION:
            self[question] = answer
        return answer
