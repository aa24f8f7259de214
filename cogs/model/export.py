"""/model export: a model as files."""

import io
import zipfile
from collections import Counter

import numpy as np

from bot.config import MEGABYTE
from bot.core import Caller, pinned, with_model
from bot.errors import UserError
from bot.ngram import Model, Stream
from bot.ngram.smoothing import kneser_ney
from bot.ngram.tables import Tables
from bot.safety.masking import BLOCK, Mask
from bot.safety.pieces import APART
from bot.text import END
from bot.ui import Button, Card, File, Pen
from cogs.model.formats import arpa_file, csv_file

FORMATS = ("csv", "arpa")
_LEAST_ZIPPED_BYTES_A_ROW = 3
_ABOUT = {
    "csv": "The two tables, a row for each n-gram. Rows that begin with <s> count how sentences "
    "open, and </s> is an invisible full stop. A word that a spreadsheet would take for a formula "
    "or a date has an apostrophe before it.",
    "arpa": "The smoothed trigram model in the ARPA format, which KenLM and other toolkits read.",
}


async def export_files(caller: Caller, form: str, source: str) -> dict[str, bytes]:
    """For the terminal: whole, and with nothing masked."""
    return await with_model(caller, source, export, form)


async def export_attachments(
    caller: Caller, form: str, source: str, mask: Mask, limit: int
) -> tuple[dict[str, bytes], str]:
    """For Discord, which takes only so many bytes. Also the source's number."""

    def make(model: Model) -> tuple[dict[str, bytes], str]:
        return _within(model, form, mask, limit, caller.place.channel), pinned(model, source)

    return await with_model(caller, source, make)


def export(model: Model, form: str, mask: Mask | None = None) -> dict[str, bytes]:
    tables = Tables(model)
    names = tables.words
    if mask:  # numbered, so that different words stay different
        hidden = _hidden_words(model, mask)
        names = [f"{BLOCK * 3}{n}" if word in hidden else word for n, word in enumerate(names)]
    if form == "arpa":
        return {"model.arpa": arpa_file(tables, kneser_ney(model, 3), names)}
    return {"bigrams.csv": csv_file(tables, 2, names), "trigrams.csv": csv_file(tables, 3, names)}


def _within(model: Model, form: str, mask: Mask, limit: int, channel: str) -> dict[str, bytes]:
    if len(Tables(model).table(3).keys) * _LEAST_ZIPPED_BYTES_A_ROW <= limit:
        files = export(model, form, mask)
        if sum(map(len, files.values())) <= limit:
            return files
        if len(zipped := _zip(files)) <= limit:
            return {f"model-{form}.zip": zipped}
    raise UserError(
        f"Even compressed, this export is over Discord's limit of {limit / MEGABYTE:.0f} MB here. "
        f"Whoever hosts the bot can make it with: prattle model export --channel {channel} "
        f"--format {form}"
    )


def _hidden_words(model: Model, mask: Mask) -> set[str]:
    """A file has one name for each word. So a phrase loses its rarest word, everywhere."""
    streams = [source.stream for source in model.sources]
    vocabulary = set[str]().union(*(stream.words for stream in streams))
    suspects = set(filter(mask.is_suspect, vocabulary - {END}))
    matches = {
        frozenset(match)
        for stream in streams
        for match in mask.matches(_passages_around(suspects, stream, mask.reach))
    }
    counts = Counter[str]()
    for stream in streams if matches else ():
        counts.update(dict(zip(stream.words, np.bincount(stream.tokens).tolist(), strict=False)))
    hidden: set[str] = set()
    # Single words come first, since a phrase that holds one of them needs to lose no other.
    for match in sorted(matches, key=lambda match: (len(match), sorted(match))):
        if hidden.isdisjoint(match):
            fewest = min(counts[word] for word in match)
            hidden |= {word for word in match if counts[word] == fewest}
    return hidden


def _passages_around(suspects: set[str], stream: Stream, reach: int) -> list[str]:
    """The source's tokens, less the long stretches in which nothing can be masked."""
    tokens = np.asarray(stream.tokens, np.int32)
    is_suspect = np.fromiter(map(suspects.__contains__, stream.words), bool)
    places = np.flatnonzero(is_suspect[tokens])
    is_near = np.zeros(len(stream.tokens), bool)
    for distance in range(-reach, reach + 1):
        is_near[(places + distance).clip(0, len(is_near) - 1)] = True
    near = np.flatnonzero(is_near)
    names = [*stream.words, APART]
    numbers = np.insert(tokens[near], np.flatnonzero(np.diff(near) > 1) + 1, len(stream.words))
    return [names[number] for number in numbers.tolist()]


def _zip(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def export_card(pen: Pen, form: str, files: dict[str, bytes], source: str = "") -> Card:
    lines = [
        pen.escape(_ABOUT[form]),
        *(pen.small(f"{name}: {len(data) / 1000:,.1f} kB") for name, data in files.items()),
    ]
    other = "arpa" if form == "csv" else "csv"
    button = Button(f"Get it as {other.upper()}", "export", (other, source))
    return Card("Export", lines, [button], files=[File(*file) for file in files.items()])
