"""Pictures and PDFs, set by Typst from the templates in pictures/.

A template gets its data as JSON, so a user's text is never read as Typst code. Typst shapes every
script, and takes each letter from whichever installed font has it.
"""

import hashlib
import json
import threading
from collections import defaultdict
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, cast

from cachebox import TTLCache

from bot.errors import UserError
from bot.ui import Picture

_TEMPLATES = Path(__file__).parent / "pictures"
_one_at_a_time = defaultdict[str, threading.Lock](threading.Lock)  # for each template's compiler
_drawing = defaultdict[str, threading.Lock](threading.Lock)
# A class asks for the same picture at the same moment.
_drawn_lately = TTLCache[bytes, bytes](20, 10)


def load_typst() -> None:
    """Loading it holds the GIL for a tenth of a second, so the bot does that before it connects."""
    _fonts()


def draw(picture: Picture) -> bytes:
    """A letter that no font has becomes ?, with a note. The alt text has the real word."""
    data = json.dumps(picture.data, ensure_ascii=False)
    key = hashlib.sha256(f"{picture.template} {data}".encode(errors="replace")).digest()
    with _drawing[picture.template]:  # so that whoever comes second finds it
        if (png := _drawn_lately.get(key)) is None:
            png = _drawn_lately[key] = _drawn(picture.template, data)
    return png


def _drawn(template: str, data: str) -> bytes:
    letters = _unusual_letters(data)
    missing = [] if _can_draw(letters) else [each for each in letters if not _can_draw(each)]
    data = data.translate(dict.fromkeys(map(ord, missing), "?"))
    return _typeset(template, {"data": data, "missing": "yes" * bool(missing)}, "png")


def print_pdf(template: str, content: dict[str, Any]) -> bytes:
    data = json.dumps(content, ensure_ascii=False)
    if not _can_draw(_unusual_letters(data)):
        raise UserError(
            "The bot's computer has no font for some of this text's letters or emoji. "
            "Ask whoever hosts it to install the Noto fonts."
        )
    return _typeset(template, {"data": data}, "pdf")


def _unusual_letters(text: str) -> str:
    """Typst has a font of its own for ASCII and for the signs that Prattle adds."""
    letters = set(text) - set("‹›“”·–—…")
    return "".join(sorted(each for each in letters if not each.isascii() and each.isprintable()))


@lru_cache(1_000)
def _can_draw(letters: str) -> bool:
    """The PDF/A standard forbids the empty box, so Typst refuses to write one."""
    if not letters:
        return True
    import typst

    try:
        _typeset("letters", {"data": json.dumps(letters)}, "pdf", pdf_standards=["a-2b"])
    except typst.TypstError:
        return False
    return True


def _typeset(template: str, inputs: dict[str, str], form: str, **more: Any) -> bytes:
    with _one_at_a_time[template]:
        compiler = _compiler(template)
        made = compiler.compile(format=form, ppi=180, sys_inputs=inputs, pdf_tags=False, **more)
    return cast(bytes, made)


@cache
def _compiler(template: str) -> Any:
    import typst

    return typst.Compiler(_TEMPLATES / f"{template}.typ", root=_TEMPLATES, font_paths=_fonts())


@cache
def _fonts() -> Any:
    import typst

    return typst.Fonts()
