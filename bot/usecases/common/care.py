"""A fixed, kind answer for someone who writes of suicide or self-harm. Nothing is kept."""

import re
from collections.abc import Mapping

from bot.config import Settings
from bot.errors import UserError
from bot.safety.distress import speaks_of_self_harm

_SAID_TO_THE_BOT = ("message", "prompt", "context", "sentence", "word", "first", "second")
# Other text for /train is a story or an essay, which may be about anything.
_ABOUT_ONESELF = re.compile(r"(?is)(?=.{1,300}$).*\b(i|im|me|my|myself|kms|wanna)\b")


class DistressError(UserError):
    def __init__(self, help_line: str) -> None:
        super().__init__(
            "I am only a word game, so I cannot help with this, but people can. If you or someone "
            "you know is thinking about suicide or self-harm, please talk to a teacher or another "
            f"adult you trust today. You matter, and you can also get help here: {help_line}\n"
            "If anyone is in danger right now, call your emergency number."
        )


def check_for_distress(settings: Settings, options: Mapping[str, object]) -> None:
    """A front end calls this with a command's options, before anything else can refuse it."""
    for name, typed in options.items():
        if typed and isinstance(typed, str):
            is_remark = name in _SAID_TO_THE_BOT or (name == "text" and _ABOUT_ONESELF.match(typed))
            if is_remark and speaks_of_self_harm(typed):
                raise DistressError(settings.help_line)
