"""From what somebody sent to rows that are ready to save. Large texts do this in a worker."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path, PurePath

from bot.core import check_size
from bot.errors import UserError, shorten
from bot.safety.masking import mask_for
from bot.sources.cleaning import clean_text
from bot.sources.left_out import in_words, tallying
from bot.sources.tidying import tidy
from bot.store.packing import pack_text
from bot.store.sources import SourceKind
from bot.store.texts import PackedText
from bot.text import well_formed
from bot.text.numbering import number_tokens

# Raise this when a change to cleaning or tokens should make known files be counted anew.
_READER_VERSION = 3
LARGEST_FILE_MB = 200  # in the terminal


@dataclass(frozen=True)
class Material:
    kind: SourceKind
    title: str
    data: bytes
    file_name: str = ""

    @classmethod
    def typed(cls, text: str, title: str = "") -> "Material":
        data = well_formed(text).encode()
        return cls(
            SourceKind.TYPED, _title(title) or _title(data[:400].decode(errors="ignore"), 32), data
        )

    @classmethod
    def file(cls, name: str, data: bytes) -> "Material":
        return cls(SourceKind.FILE, _title(name), data, name)

    @classmethod
    def read(cls, path: Path) -> "Material":
        try:
            check_size(path.name, path.stat().st_size, LARGEST_FILE_MB)
            return cls.file(path.name, path.read_bytes())
        except OSError as error:
            raise UserError(f"Cannot read {path}: {error.strerror}.") from None

    @cached_property
    def fingerprint(self) -> bytes:
        how_read = f"{_READER_VERSION} {bool(self.file_name)} {PurePath(self.file_name).suffix!a}\n"
        digest = hashlib.sha256(how_read.encode())
        digest.update(self.data)
        return digest.digest()


def count_material(material: Material) -> PackedText:
    with tallying() as tally:
        if material.file_name:
            text = clean_text(material.file_name, material.data)
        else:
            text = tidy(material.data.decode())
    return pack_text(text, number_tokens(text), in_words(tally))


def count_in_full(material: Material) -> PackedText:
    """This leaves nothing to do but write, which needs no GIL."""
    packed = count_material(material)
    return replace(packed, inserts=list(packed.inserts))


def _title(text: str, limit: int = 60) -> str:
    """Cut between words: half a word could slip past the word filter."""
    whole = " ".join(well_formed(text).split())
    if len(whole) <= limit or " " not in whole[:limit]:
        return shorten(whole, limit)
    mask, title = mask_for(None), whole[:limit].rpartition(" ")[0]
    masked_whole = mask.text(whole)
    # A word may be harmless only with those after it, as in "a chink of light". Then it goes too.
    while not masked_whole.startswith(mask.text(title)) and " " in title:
        title = title.rpartition(" ")[0]
    return title + "…"
