"""The options that several commands share, described once."""

from typing import TYPE_CHECKING, Any, Literal

from discord import app_commands

from bot.chat import suggestions
from bot.predictors import registered
from bot.steering.options import STORED_MODELS

if TYPE_CHECKING:
    ModelName = str
    AnyModelName = str
else:  # discord.py makes the choices from these
    ModelName, AnyModelName = Literal[STORED_MODELS], Literal[tuple(registered())]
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


def describe(command: app_commands.Command[Any, ..., None], own: dict[str, str]) -> None:
    """A shared option gets its description and its autocomplete from here."""
    descriptions = _DESCRIPTIONS | own
    names = [parameter.name for parameter in command.parameters]
    app_commands.describe(**{name: descriptions[name] for name in names})(command)
    for name in _SUGGESTIONS.keys() & names:
        command.autocomplete(name)(_SUGGESTIONS[name])
