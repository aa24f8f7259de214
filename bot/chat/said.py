"""Which of a command's options are checked for danger follows from their types.

Free text is a prompt unless its type says otherwise, so a new command is covered from the start.
"""

import inspect
from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal, get_origin

from bot.usecases.common import Said

# discord.py takes an option's type from the second argument.
Name = Annotated[str, str, "It names a source, a setting or a word to mask."]
Passage = Annotated[str, str, "It may be a story or an essay."]


def said_to(command: Callable[..., Any], options: Mapping[str, object]) -> Said:
    parameters = inspect.signature(command).parameters
    prompts: list[str] = []
    passages: list[str] = []
    for name, typed in options.items():
        kind = parameters[name].annotation
        is_free_text = kind not in (Name, Name | None) and get_origin(kind) is not Literal
        if typed and isinstance(typed, str) and is_free_text:
            (passages if kind in (Passage, Passage | None) else prompts).append(typed)
    return Said(prompts, passages)
