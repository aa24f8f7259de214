"""Words that somebody typed, read as the model knows them."""

import re
from functools import cache

from bot.ngram import Model, Ngram
from bot.text import well_formed
from bot.text.dots import TITLES

_BARE_TITLE = re.compile(
    rf"(?i)(?<![\w'’@/-])({'|'.join(title[:-1] for title in TITLES)})(?![\w.'’@/-])"
)


def as_known(model: Model, typed: str) -> str:
    """The British type "Mr Darcy". A title gets its dot if the model knows it better with one."""

    @cache
    def dotted(title: str) -> str:
        word = title.lower()
        return title + "." * (model.frequency(f"{word}.") > model.frequency(word))

    return _BARE_TITLE.sub(lambda found: dotted(found[0]), well_formed(typed))


def typed_words(model: Model, typed: str) -> list[str]:
    """Spelt as they were typed."""
    if not typed.strip():
        return []
    from bot.text.tokens import split_words  # slow to load, and most sentences have no prompt

    return split_words(as_known(model, typed))


def typed_tokens(model: Model, typed: str) -> Ngram:
    return tuple(word.lower() for word in typed_words(model, typed))
