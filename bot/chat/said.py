"""Which of a command's options are checked for danger follows from their types.

Free text is a prompt unless its type says otherwise, so a new command is covered from the start.
"""

import inspect
from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal, get_origin

from bot.core import Said

# discord.py takes an option's type from the second argument.
Name = Annotated[str, str, "It names a source, a setting or a word to mask."]
Passage = Annotated[str, str, "It may be a story or an essay."]


def text_kind(annotation: Any) -> Literal["name", "passage", "prompt"]:
    if annotation in (Name, Name | None) or get_origin(annotation) is Literal:
        return "name"
    return "passage" if annotation in (Passage, Passage | None) else "prompt"


def said_to(command: Callable[..., Any], options: Mapping[str, object]) -> Said:
    parameters = inspect.signature(command).parameters

    def texts(kind: str) -> list[str]:
        return [
            typed
            for name, typed in options.items()
            if typed and isinstance(typed, str) and text_kind(parameters[name].annotation) == kind
        ]

    return Said(texts("prompt"), texts("passage"))
