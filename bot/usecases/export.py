"""A model as files."""

import io
import zipfile

from bot.config import MEGABYTE
from bot.errors import UserError
from bot.ngram.export import arpa_file, csv_file
from bot.ngram.model import Model
from bot.ngram.smoothing import kneser_ney
from bot.ngram.tables import tables_of
from bot.safety.masking import BLOCK, Mask

FORMATS = ("csv", "arpa")
_LEAST_ZIPPED_BYTES_A_ROW = 3


def export(model: Model, form: str, mask: Mask | None = None) -> dict[str, bytes]:
    tables = tables_of(model)
    names = tables.words
    if mask:  # numbered, so that different words stay different
        masked = zip(names, mask.each(names), strict=True)
        names = [
            word if word == shown else f"{BLOCK * 3}{n}" for n, (word, shown) in enumerate(masked)
        ]
    if form == "arpa":
        return {"model.arpa": arpa_file(kneser_ney(model, 3), names)}
    return {"bigrams.csv": csv_file(tables, 2, names), "trigrams.csv": csv_file(tables, 3, names)}


def export_within(
    model: Model, form: str, mask: Mask, limit: int, channel: str
) -> dict[str, bytes]:
    """For Discord, which takes only so many bytes."""
    if len(tables_of(model).table(3).keys) * _LEAST_ZIPPED_BYTES_A_ROW <= limit:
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


def _zip(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()
