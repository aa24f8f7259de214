"""/lab transformer: four pages about one prompt."""

from itertools import accumulate, pairwise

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
_BARS = 8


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
        picks: list[tuple[str, int | str]] = [
            (_label(pen, t), at) for at, t in enumerate(both.offered)
        ]
        menu = Menu("Pick the next token…", "transformer", (record,), picks) if picks else None
    buttons += [
        Button(label, "transformer", (record, name))
        for name, label in PAGES.items()
        if name != page
    ]
    if both.is_open is not None:
        label = "Close to students" if both.is_open else "Open to students"
        buttons.append(Button(label, "transformer-open", (int(not both.is_open),), "primary"))
    return Card(title, lines, buttons, menu, picture)


def opened_card(is_open: bool) -> Card:
    if not is_open:
        return Card("The transformer lab is closed", ["Only teachers can use it here."])
    lines = [
        "Students can use `/lab transformer` here and in this channel's threads.",
        "It was trained on the web, so it can offer rude or untrue words. The word filter applies.",
    ]
    return Card(
        "The transformer lab is open",
        lines,
        [Button("Close to students", "transformer-open", (0,))],
    )


def _next(pen: Pen, both: SideBySide) -> tuple[str, list[str], Picture | None]:
    pieces = " | ".join(map(pen.escape, _pieces(pen, both)))
    lines = [
        f"The transformer saw all of that, as {plural(len(both.reading.tokens), 'token')}:",
        pieces,
        pen.small("A + means that a token joins on to the one before it."),
    ]
    theirs = [Bar(_candidate(pen, both, token), p) for token, p in both.reading.candidates[:_BARS]]
    columns = [("Transformer", theirs)]
    if trigram := both.trigram:
        before = [word.lower() for word in trigram.words[-12:]]
        seen = pen.reading(before).phrase(trigram.context)
        lines += [
            "",
            f"The trigram used only “{seen}”."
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
    heading = f"What comes next? · {temperature_name(both.temperature)}"
    return "A real transformer", lines, bar_columns(heading, columns)


def _window(pen: Pen, both: SideBySide) -> tuple[str, list[str], Picture | None]:
    assert both.windows
    token, chances = _candidate(pen, both, both.windows.token), both.windows.chances
    masked = pen.mask.text(both.text)
    bars = [
        Bar(
            f"{plural(len(ending.split()), 'word')}: {_last_letters(pen, masked[-len(ending) :])}",
            chance,
        )
        for ending, chance in chances
    ]
    first, last = percent(chances[0][1]), percent(chances[-1][1])
    lines = [f"With the whole prompt, its top token is {pen.bold(pen.escape(token))}, at {last}."]
    if len(chances) > 1:
        lines.append(f"With only the last word, that token gets {first}.")
    if len(chances) > 2 and chances[-1][1] > 2 * chances[1][1]:
        lines.append("So it is using words that a trigram cannot see.")
    picture = bar_columns("As the window grows", [(f"The chance of “{token}”", bars)])
    return "How much context helps", lines, picture


def _attention(pen: Pen, both: SideBySide) -> tuple[str, list[str], Picture | None]:
    assert both.windows
    shares = both.windows.attention
    most = sorted(sorted(range(len(shares)), key=lambda at: -shares[at])[:12])
    pieces = _pieces(pen, both)
    bars = [Bar(f"{at + 1}. {pieces[at]}", shares[at]) for at in most]
    lines = [
        "In each layer, the last token gathers numbers from itself and the tokens before it. This "
        "is called attention. The chart is the average over all layers and heads.",
        "It shows where the model looked, not why it chose.",
    ]
    if len(shares) > 1 and shares[0] == max(shares):
        lines.append("The first token gets most: models rest their spare attention there.")
    note = "Only the 12 largest are drawn." if len(most) < len(shares) else ""
    return (
        "Attention",
        lines,
        bar_columns("Where the last token looked", [("Share of attention", bars)], note),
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
        return "‹new line›" if "\n" in token else "‹space›" if token else "‹end›"
    if "\ufffd" in token:
        return "‹byte›"
    shown = pen.plain(token.strip(), 20) or "‹code›"
    return "+" * (token[0].isalnum() or token[0] == BLOCK) + pen.labels([shown], 20)[0]


def _last_letters(pen: Pen, text: str) -> str:
    return pen.plain(text.strip() if len(text) <= 18 else "…" + text[-16:])
