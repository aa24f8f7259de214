"""/lab transformer: four pages about one prompt."""

from itertools import accumulate, groupby, pairwise

from bot.safety.masking import BLOCK
from bot.steering.temperature import temperature_name
from bot.ui import Button, Card, Menu, Pen, Picture, heat_buttons, percent, plural
from bot.ui.plots import Bar, bar_columns
from cogs.lab.transformer.asking import SideBySide

PAGES = {
    "next": "What comes next",
    "window": "Window",
    "attention": "Attention",
    "sizes": "Same and different",
}
_BARS, _TOKENS_DRAWN = 6, 12
_JOINS = "…"


def transformer_card(pen: Pen, both: SideBySide, page: str = "next") -> Card:
    page = page if page in PAGES else "next"
    draw = {"next": _next, "window": _window, "attention": _attention, "sizes": _sizes}[page]
    title, lines, picture = draw(pen, both)
    if page != "sizes":
        lines = [pen.quote(pen.text(both.text, 700) + " …"), "", *lines]
    record = both.record
    if record is None:
        return Card(title, lines, picture=picture)
    buttons, menu = [], None
    if page == "next":
        buttons = heat_buttons(both.temperature, lambda way: ("transformer", (record, way)))
        buttons.append(
            Button("Take back", "transformer", (record, "back"), enabled=both.can_take_back)
        )
        picks: list[tuple[str, int | str]] = [
            (f"{_label(pen, token)} · {percent(chance)}", at)
            for at, (token, chance) in enumerate(both.offered.items())
        ]
        menu = Menu("Pick the next token…", "transformer", (record,), picks) if picks else None
        if both.is_full:
            lines += ["", "That is as long as this lab goes. Take a token back, or start again."]
    buttons += [
        Button(label, "transformer", (record, name))
        for name, label in PAGES.items()
        if name != page
    ]
    if both.is_open is not None:
        label = "Close to students" if both.is_open else "Open to students"
        wanted = (int(not both.is_open), record, page)
        buttons.append(Button(label, "transformer-open", wanted, "primary"))
    return Card(title, lines, buttons, menu, picture)


def opened_card(is_open: bool) -> Card:
    if not is_open:
        return Card("The transformer lab is closed", ["Only teachers can use it here."])
    lines = [
        "Students can use `/lab transformer` here and in this channel's threads.",
        "It was trained on the web, so it can offer rude or untrue words. The word filter applies.",
    ]
    return Card("The transformer lab is open", lines)


def _next(pen: Pen, both: SideBySide) -> tuple[str, list[str], Picture | None]:
    pieces = " | ".join(map(pen.escape, _pieces(pen, both)))
    theirs = [Bar(_candidate(pen, both, token), p) for token, p in both.reading.candidates[:_BARS]]
    lines = [
        "The transformer is a small cousin of ChatGPT. It saw all of that, as "
        f"{plural(len(both.reading.tokens), 'token')}:",
        pieces,
    ]
    if any(
        each.startswith(_JOINS) for each in [*_pieces(pen, both), *(bar.label for bar in theirs)]
    ):
        lines.append(pen.small(f"{_JOINS} marks a piece that joins on to the token before it."))
    columns = [("Transformer", theirs)]
    if trigram := both.trigram:
        before = [word.lower() for word in trigram.words[-12:]]
        seen = pen.reading(before).phrase(trigram.context)
        fell_back = "had never seen the last two together, so it " * (
            len(trigram.history) > len(trigram.context)
        )
        lines += [
            "",
            f"The trigram {fell_back}used only “{seen}”."
            if seen
            else "The trigram has never seen the last word, so it used no context.",
        ]
        ours = [
            Bar(pen.labels([*before, c.token], 14)[-1], c.probability)
            for c in trigram.candidates[:_BARS]
        ]
        columns.insert(0, ("Trigram", ours))
    else:
        lines += ["", "Train this channel to see its trigram beside it."]
    heat = "" if both.temperature == 1 else f" · {temperature_name(both.temperature)}"
    heading = f"What comes next?{heat}"
    return "A real transformer", lines, bar_columns(heading, columns)


def _window(pen: Pen, both: SideBySide) -> tuple[str, list[str], Picture | None]:
    assert both.windows
    token, jump = _candidate(pen, both, both.windows.token), both.windows.jump
    words, chances = _words_brought_in(pen, both), [chance for _, chance in both.windows.chances]
    sizes = [len(ending.split()) for ending, _ in both.windows.chances]
    bars = [Bar(f"{size}: {word}", p) for size, word, p in zip(sizes, words, chances, strict=True)]
    lines = [
        f"Its best guess is {pen.bold(pen.escape(token))}. We showed it only the last word, then "
        "the last two, and so on."
    ]
    if jump:
        lines.append(
            f"The chance jumps when {pen.bold(pen.escape(words[jump]))} comes into view: from "
            f"{percent(chances[jump - 1])} to {percent(chances[jump])}."
        )
    else:
        lines.append(f"No word makes it jump. The last alone gives {percent(chances[0])}.")
    if sizes[jump] > 2:
        lines.append("A trigram cannot see that far back.")
    heading = f"The chance of “{token}”"
    return (
        "How far back does it look?",
        lines,
        bar_columns(heading, [("Words in view, and the one just added", bars)]),
    )


def _words_brought_in(pen: Pen, both: SideBySide) -> list[str]:
    assert both.windows
    masked = pen.mask.text(both.text)
    cuts = [len(masked), *(len(masked) - len(ending) for ending, _ in both.windows.chances)]
    return [pen.plain(masked[start:stop].strip(), 26) for stop, start in pairwise(cuts)]


def _attention(pen: Pen, both: SideBySide) -> tuple[str, list[str], Picture | None]:
    windows = both.windows
    assert windows
    lines = [f"To guess, it looks back at the earlier tokens. This is {pen.bold('attention')}."]
    if not windows.clue:
        advice = "Only the first token matters here, and it is always looked at. Try more words."
        return "Attention", [*lines, advice], None
    shares, pieces = windows.attention, _pieces(pen, both)
    token = pen.bold(pen.escape(_candidate(pen, both, windows.token)))
    word = pen.bold(pen.escape(_words_brought_in(pen, both)[windows.jump]))
    if windows.is_repeat:
        word = token
        lines.append(f"Its best guess is {token}, which is in the prompt.")
    else:
        lines.append(f"Its best guess is {token}, and {word} is its clue.")
    share = percent(min(1, sum(shares[at] for at in windows.clue)))
    lines += [
        f"It has {windows.heads} ways of looking back. We picked the one that looks most at "
        f"{word}, which gets {share} of its attention.",
        pen.small("The others look elsewhere. This shows where it looked, not why it chose."),
    ]
    by_interest = sorted(range(len(shares)), key=lambda at: (at not in windows.clue, -shares[at]))
    drawn = sorted(by_interest[:_TOKENS_DRAWN])
    bars = [Bar(pieces[at] + " ◄" * (at in windows.clue), shares[at]) for at in drawn]
    note = f"Only {len(drawn)} of the {len(shares)} tokens are drawn." * (len(drawn) < len(shares))
    return (
        "Attention",
        lines,
        bar_columns("Where that one looked", [("Share of attention", bars)], note),
    )


def _sizes(pen: Pen, both: SideBySide) -> tuple[str, list[str], Picture | None]:
    reading = both.reading
    ours = f"This channel's has {plural(both.trigram_rows, 'count')}. " if both.trigram else ""
    lines = [
        pen.bold("The same"),
        "Both give a chance to each next token. Both write by rolling, adding the token and "
        "repeating. Temperature works in the same way. Neither checks what is true.",
        "",
        pen.bold("A trigram"),
        f"It sees 2 tokens, and looks them up in a table. {ours}You can read every one.",
        "",
        pen.bold(f"The transformer, {pen.text(both.name)}"),
        f"It is a neural network with {reading.parameters:,} numbers, and no table. It can see "
        f"{reading.longest_context:,} tokens, and knows {reading.vocabulary:,} words and pieces of "
        "words. Training nudged its numbers until it guessed well.",
        "",
        "ChatGPT is a far larger transformer, which was also tuned on people's ratings.",
    ]
    return "Same and different", lines, None


def _pieces(pen: Pen, both: SideBySide) -> list[str]:
    """The filter reads them joined, since harmless pieces can spell a rude word."""
    tokens = both.reading.tokens
    masked, ends = pen.mask.text("".join(tokens)), list(accumulate(map(len, tokens)))
    pieces = [masked[start:stop] for start, stop in pairwise([0, *ends])]
    return [_label(pen, " " * (at == 0) + piece) for at, piece in enumerate(pieces)]


def _candidate(pen: Pen, both: SideBySide, token: str) -> str:
    return BLOCK * 3 if token in both.hidden else _label(pen, token)


def _label(pen: Pen, token: str) -> str:
    if not token.strip():
        names = [{"\n": "new line", "\t": "tab"}.get(each, "space") for each in token]
        runs = ((name, len([*run])) for name, run in groupby(names))
        listed = ", ".join(name if size == 1 else plural(size, name) for name, size in runs)
        return f"‹{listed or 'end'}›"
    if "\ufffd" in token:
        return "‹byte›"
    shown = pen.plain(token.strip(), 20) or "‹code›"
    return _JOINS * (token[0].isalnum() or token[0] == BLOCK) + pen.labels([shown], 20)[0]
