"""The unmistakable words for suicide and self-harm, under [distress] in words.txt.

They work without the listener, and they see through disguised spellings, which it does not.

>>> speaks_of_self_harm("i want to k1ll myself"), speaks_of_self_harm("i ran 5 kms")
(True, False)
"""

import re
from functools import cache

from bot.safety.lexicon import WaryLexicon
from bot.safety.pieces import pieces_of
from bot.safety.wordlists import own_list


def speaks_of_self_harm(text: str) -> bool:
    pieces = pieces_of(_harmless_phrases().sub(",", text))
    return next(_lexicon().spans(pieces), None) is not None


@cache
def _lexicon() -> WaryLexicon:
    return WaryLexicon(own_list("distress"))


@cache
def _harmless_phrases() -> re.Pattern[str]:
    kilometres = r"\d ?kms"
    return re.compile("|".join([kilometres, *own_list("not distress")]), re.IGNORECASE)
