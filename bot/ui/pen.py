"""The one way by which a user's text reaches a reply: masked, cut to length and escaped."""

import re
from collections.abc import Iterable, Sequence
from copy import copy
from itertools import chain, product
from typing import Self

from bot.errors import shorten
from bot.safety.masking import BLOCK, Mask
from bot.text import END, START, is_word
from bot.text.printing import name_of
from bot.ui.columns import squeezed

# Control characters, and those that reverse the direction of the text after them.
_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_EMOJI_CODE = re.compile(r"<a?(:\w+:)\d+>")
_MARKER_NAMES = {START: "‹start›", END: "‹end›"}
_MARKER = re.compile(r"^<([a-z-]+)>$")  # any other, such as <blank>
LONGEST_WORD_SHOWN = 24


def _readable(token: str) -> str:
    return _MARKER.sub(r"‹\1›", _EMOJI_CODE.sub(r"\1", token)) if "<" in token else token


class Pen:
    """Writes plain text, for the terminal."""

    has_buttons = False

    def __init__(self, mask: Mask) -> None:
        self.mask = mask
        self._in_context: dict[tuple[str, ...], list[str]] = {}

    def reading(self, *texts: Sequence[str]) -> Self:
        """A pen that masks up to six tokens from these texts as the whole text is masked.

        Otherwise a table's rows, read downwards, could spell out a phrase that none of them holds.
        """
        pen = copy(self)
        pen._in_context = {}
        for text in texts:
            if not self.mask.is_suspect(" ".join(map(_readable, text))):
                continue
            tokens = (START, *text)
            masked = self._masked(tokens)
            for size, at in product(range(1, 7), range(len(tokens))):
                window, here = tokens[at : at + size], masked[at : at + size]
                elsewhere = pen._in_context.get(window, here)
                pen._in_context[window] = [
                    word if BLOCK in word else other
                    for word, other in zip(here, elsewhere, strict=True)
                ]
        return pen

    def plain(self, text: str, limit: int = 100) -> str:
        """For places where Discord reads no Markdown: labels, menus and pictures."""
        return shorten(self.mask.text(_CONTROL.sub("", text[: limit + 100])), limit)

    def text(self, text: str, limit: int = 100) -> str:
        """The limit holds for the escaped text."""
        shown = self.plain(text, limit)
        while len((escaped := self.escape(shown)).encode("utf-16-le")) > 2 * limit:
            shown = shorten(shown, len(shown) * 3 // 4)
        return escaped

    def labels(self, tokens: Sequence[str], limit: int = LONGEST_WORD_SHOWN) -> list[str]:
        """Tokens on show, with punctuation by its name."""
        return [
            word if is_word(token) or token in _MARKER_NAMES else name_of(word)
            for token, word in zip(tokens, self.masked(tokens, limit), strict=True)
        ]

    def masked(self, tokens: Sequence[str], limit: int = LONGEST_WORD_SHOWN) -> list[str]:
        """Tokens in a row, masked together because harmless words can combine."""
        masked = self._in_context.get(tuple(tokens)) or self._masked(tokens)
        return [shorten(word, limit) for word in masked]

    def _masked(self, tokens: Sequence[str]) -> list[str]:
        names = (_MARKER_NAMES.get(token) or _readable(token) for token in tokens)
        return self.mask.words(list(names))

    def words(self, tokens: Sequence[str]) -> list[str]:
        return self._cells(self.labels(tokens))

    def _cells(self, labels: Iterable[str]) -> list[str]:
        # The mark keeps "context → word" in that order when the words are Arabic or Hebrew.
        shown = map(self.escape, labels)
        return [f"\u200e{word}\u200e" if _RIGHT_TO_LEFT.search(word) else word for word in shown]

    def phrase(self, tokens: Sequence[str]) -> str:
        return " ".join(self.words(tokens))

    def step(self, context: Sequence[str], token: str) -> str:
        *before, word = self.words([*context, token])
        return f"{' '.join(before) or '(any word)'} → {self.bold(word)}"

    def escape(self, text: str) -> str:
        return text

    def bold(self, text: str) -> str:
        return text

    def highlight(self, text: str) -> str:
        return f"[{text}]"

    def small(self, text: str) -> str:
        return text

    def subtext(self, text: str) -> str:
        """Small print under an ordinary message. Not every client shows it inside an embed."""
        return text

    def quote(self, text: str) -> str:
        return "".join(f"> {line}\n" for line in text.split("\n"))

    def fixed(self, text: str) -> str:
        """Our own figures, in letters of equal width. Never a user's text."""
        return text

    def grid(self, rows: Sequence[Sequence[str]], gap: str = "  ") -> str:
        """Labels in columns, under a row of headings."""
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join(gap.join(map(str.ljust, row, widths)).rstrip() for row in rows)

    def has_room_for(self, rows: Sequence[Sequence[str]]) -> bool:
        return True

    def command(self, name: str) -> str:
        return f"prattle {name}"

    def person(self, user: int) -> str:
        return f"user {user}"


_PHONE_COLUMNS = 27
_EVEN_WIDTH = re.compile("[\n -_a-\u024f\u0370-\u04ff‹›—…▒◄]*")  # and no backtick
_CUSTOM_EMOJI = r"(<a?:\w{1,32}:\d{1,20}>)"
_MARKUP = re.compile(rf"{_CUSTOM_EMOJI}|[\\*_~`|\[\]<>]|^ *[#+-]", re.MULTILINE)
_LIST_NUMBER = re.compile(r"^( *\d+)([.)])(?= )", re.MULTILINE)
# Discord makes links and mentions out of these even after a backslash.
_GOES_LIVE = re.compile(r"(?i)@|:(?=//)|(?<=discord)\.|(?<=discordapp)\.|(?<=<)(?=[#/]|t:|id:)")


class DiscordPen(Pen):
    has_buttons = True

    def escape(self, text: str) -> str:
        text = _GOES_LIVE.sub("\\g<0>\u200b", text)
        text = _MARKUP.sub(lambda found: found[1] or f"{found[0][:-1]}\\{found[0][-1]}", text)
        return _LIST_NUMBER.sub(r"\1\\\2", text)

    def bold(self, text: str) -> str:
        return f"**{text}**"

    def highlight(self, text: str) -> str:
        return f"**__{text}__**"

    def small(self, text: str) -> str:
        return f"*{text}*"

    def subtext(self, text: str) -> str:
        return f"-# {text}"

    def fixed(self, text: str) -> str:
        return f"`{text}`"

    def grid(self, rows: Sequence[Sequence[str]], gap: str = "  ") -> str:
        """A code block that fits a phone, unless its letters would not line up in one."""
        if _EVEN_WIDTH.fullmatch("".join(chain(*rows))):
            table = super().grid(rows, gap)
            if max(map(len, table.split("\n"))) > _PHONE_COLUMNS:
                table = squeezed(rows, _PHONE_COLUMNS)
            return "```\n" + _GOES_LIVE.sub("\\g<0>\u200b", table) + "\n```"
        heading, *lines = (" · ".join(self._cells(filter(None, row))) for row in rows)
        return "\n".join([self.small(heading), *lines, ""])

    def has_room_for(self, rows: Sequence[Sequence[str]]) -> bool:
        return max(map(len, super().grid(rows, " ").split("\n"))) <= _PHONE_COLUMNS

    def command(self, name: str) -> str:
        return f"`/{name}`"

    def person(self, user: int) -> str:
        return f"<@{user}>"  # a name replaces it on sending. The client never allows a ping.
