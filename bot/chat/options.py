"""The options that several commands share, described once."""

from collections.abc import Callable
from typing import Any, Literal, TypeVar

from discord import app_commands

from bot.chat import suggestions

Command = TypeVar("Command", bound=app_commands.Command[Any, ..., Any])

ModelName = Literal["trigram", "bigram"]
AnyModelName = Literal["trigram", "bigram", "unigram", "4-gram", "5-gram", "6-gram"]
Seed = app_commands.Range[int, 0]

_DESCRIPTIONS = {
    "prompt": "Words to go on from",
    "model": "How far it looks back. A trigram sees two words",
    "temperature": "cold, cool, normal, hot, boiling, or a number from 0 up",
    "strategy": "A rule that strikes out some words before each roll",
    "source": "Use one source alone",
    "seed": "The same seed gives the same rolls",
    "private": "Show it only to you",
}
_SUGGESTIONS = {
    "temperature": suggestions.temperatures,
    "strategy": suggestions.strategies,
    "source": suggestions.sources,
    "corpus": suggestions.corpora,
    "context": suggestions.contexts,
    "first": suggestions.contexts,
    "second": suggestions.contexts,
    "word": suggestions.contexts,
}


def described(**own: str) -> Callable[[Command], Command]:
    """Describe a command's own options. The shared ones get their description and autocomplete."""

    def describe(command: Command) -> Command:
        names = [parameter.name for parameter in command.parameters]
        app_commands.describe(**{name: (_DESCRIPTIONS | own)[name] for name in names})(command)
        for name in _SUGGESTIONS.keys() & names:
            command.autocomplete(name)(_SUGGESTIONS[name])
        return command

    return describe
