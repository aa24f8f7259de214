"""The examples that the listener is fitted to. Each file here is plain text."""

import hashlib
import re
import tomllib
from pathlib import Path

Examples = dict[str, list[str]]  # by label

_FOLDER = Path(__file__).parent
_OF_NO_KIND = ("near_miss", "mixed")


def messages() -> Examples:
    subject = subjects()
    examples = _read("danger") | _read("sad") | _read("not_for_jokes") | _read("person")
    examples["light"] = [
        line for name in ("light", "writing") for lines in _read(name).values() for line in lines
    ]
    # A message can be one bare word.
    examples["not_for_jokes"] += subject["group"] + subject["grave"]
    examples["light"] += subject["thing"][::8]
    return examples


def kinds() -> Examples:
    return {kind: lines for kind, lines in _read("light").items() if kind not in _OF_NO_KIND}


def subjects() -> Examples:
    return _read("subjects", between=r"[,\n]")


def replies() -> Examples:
    return _read("replies")


def fingerprint() -> str:
    """It changes when any example does."""
    digest = hashlib.sha256()
    for path in sorted(_FOLDER.glob("*.toml")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def _read(name: str, between: str = r"\n") -> Examples:
    lists = tomllib.loads((_FOLDER / f"{name}.toml").read_text("utf-8-sig"))
    return {
        label: [example.strip() for example in re.split(between, text) if example.strip()]
        for label, text in lists.items()
    }
