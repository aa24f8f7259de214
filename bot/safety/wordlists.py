"""Where the words come from: the glin-profanity package, and words.txt beside this file."""
# ruff: noqa: PTH118, PTH120, PTH123

import os  # not pathlib, which takes longer to import than the whole filter
from functools import cache
from importlib.machinery import PathFinder

import msgspec

from bot.safety.spelling import misspellings


def default_entries() -> set[str]:
    misspelt = {spelling for root in own_list("roots") for spelling in misspellings(root)}
    listed = _package_list() | own_list("masked") | own_list("roots") | misspelt
    return listed - own_list("ordinary")


@cache
def own_list(name: str) -> frozenset[str]:
    """The entries under one [heading] of words.txt."""
    section = _read(os.path.dirname(__file__), "words.txt").split(f"\n[{name}]\n")[1]
    lines = [line for line in section.split("\n[")[0].splitlines() if not line.startswith("#")]
    return frozenset(map(str.strip, ",".join(lines).split(","))) - {""}


def _package_list() -> set[str]:
    """Only the package's data is read. Importing it would build a matcher that we do not use."""
    package = PathFinder.find_spec("glin_profanity")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("The word filter needs the glin-profanity package.")
    listed = _read(os.path.dirname(package.origin), "data/dictionaries/english.json")
    # Its disguised spellings are left out: the rules find those, and many more.
    return {word for word in msgspec.json.decode(listed)["words"] if set(word).isdisjoint("*!$@")}


def _read(folder: str, name: str) -> str:
    with open(os.path.join(folder, name), encoding="utf-8") as file:
        return file.read()
