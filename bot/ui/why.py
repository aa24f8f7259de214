"""Why these words? The sentence as one picture, and as a list with a line a word."""

from bot.core import Page
from bot.core.writing import Writing
from bot.ngram import Choice, Origin, Word
from bot.text import write
from bot.text.kinds import BLANK
from bot.ui import Button, Card, Menu, Pen, page_buttons, percent, plural
from bot.ui.gamble import FALL_BACKS
from bot.ui.sentence import choices_of, settings_line, why_it_stopped
from bot.ui.shading import shaded_sentence

WORDS_A_PAGE, _MOST_IN_A_MENU = 15, 25
_ROLLED, _ONLY, _FELL_BACK = "🎲", "🔒", "🔻"
_SIGNS = {_ROLLED: "rolled", _ONLY: "only choice", _FELL_BACK: "fell back to a shorter context"}
_NOT_ROLLED = {
    Origin.PROMPT: ("💬", "given"),
    Origin.BUCKET: ("🪣", "label of a bucket picked at random"),
    Origin.BREAK: ("✂️", "no bucket for that pair, so it jumps"),
}


def picture_card(pen: Pen, writing: Writing) -> Card:
    words, record = writing.explanation.words, writing.record
    pen = pen.reading([word.token for word in words])
    note = [pen.text(writing.note, 700), ""] if writing.note else []
    lines = [pen.quote(pen.text(writing.explanation.text, 400)), "", *note, *_summary(pen, writing)]
    picture = shaded_sentence(pen, writing)
    if record is None:
        return Card("Why these words?", lines, picture=picture)
    menu = _word_menu(pen, words, range(min(len(words), _MOST_IN_A_MENU)), record)
    buttons = [Button("List every word", "glance", (record, 0))]
    return Card("Why these words?", lines, buttons, menu, picture)


def _word_menu(pen: Pen, words: list[Word], places: range, record: int) -> Menu:
    labels = pen.labels([word.token for word in words])
    options: list[tuple[str, int | str]] = [(f"{at + 1}. {labels[at]}", at) for at in places]
    return Menu("Look closely at one word…", "step", (record,), options)


def glance_card(pen: Pen, writing: Writing, number: int = 0) -> Card:
    explanation, record = writing.explanation, writing.record
    words = explanation.words
    pen = pen.reading([word.token for word in words])
    page = Page.of(len(words), WORDS_A_PAGE if record else max(1, len(words)), number)
    places = range(page.start, page.stop)
    lines = [pen.quote(pen.text(explanation.text, 400)), ""] if pen.has_buttons else []
    if writing.note:
        lines += [pen.text(writing.note, 700), ""]
    listed = [f"{pen.fixed(f'{at + 1:2}')} {word_line(pen, words[at])}" for at in places]
    lines += [*listed, "", *_summary(pen, writing)]
    used = {_sign_of(word.choice) for word in page.cut(words) if word.choice}
    signs = [f"{sign} {name}" for sign, name in _SIGNS.items() if sign in used]
    legend = " · ".join([*signs, "% is the chance that the word had"])
    lines.append(pen.small(legend + (f" · {page.label}" if page.pages > 1 else "")))
    if record is None or not words:
        return Card("Why these words?", lines)
    buttons = [*page_buttons(page, "glance", record), Button("The picture", "picture", (record,))]
    return Card("Why these words?", lines, buttons, _word_menu(pen, words, places, record))


def word_line(pen: Pen, word: Word) -> str:
    choice = word.choice
    if choice is None:
        sign, meaning = _NOT_ROLLED[word.origin]
        return f"{sign} {pen.bold(pen.phrase([*word.history, word.token]).split()[-1])} · {meaning}"
    odds = percent(choice.chosen.probability)
    step = pen.step(choice.context, word.token)
    if word.origin is Origin.BACKWARDS:
        before, *after = pen.words([word.token, *choice.context])
        step = f"{pen.bold(before)} ← {' '.join(after)}"
    struck = f" · {choice.struck:,} struck out" if choice.struck else ""
    added = f" · after adding {choice.chosen.added}" if choice.chosen.added else ""
    return f"{_sign_of(choice)} {step} · {odds}{struck}{added}"


def _sign_of(choice: Choice) -> str:
    if choice.reason in FALL_BACKS:
        return _FELL_BACK
    return _ONLY if choice.choices == 1 else _ROLLED


def _summary(pen: Pen, writing: Writing) -> list[str]:
    explanation = writing.explanation
    choices = choices_of(explanation)
    forced = sum(choice.choices == 1 for choice in choices)
    lines = [f"{pen.bold('Only one choice:')} {forced} of {plural(len(choices), 'step')}."]
    if fell_back := sum(choice.reason in FALL_BACKS for choice in choices):
        lines.append(f"{pen.bold('Fell back:')} {plural(fell_back, 'step')}.")
    if copied := explanation.copied:
        spellings = [word.spelling for word in explanation.words[copied.start : copied.stop]]
        # After a word, `write` adds no capital that the source may not have.
        stretch = copied.text or write(["x", *pen.masked(spellings)])[1:]
        size = plural(copied.length, "token")
        what = f"“{pen.text(' '.join(stretch.split()), 200)}”"
        what = "all of it" if explanation.is_all_copied else what
        what += ", but for the blank" * (BLANK in spellings)
        lines.append(f"{pen.bold('Longest copy:')} {what}, {size} from {pen.text(copied.title)}.")
    else:
        lines.append(f"{pen.bold('Longest copy:')} no three tokens in a row are from a source.")
    lines.append(why_it_stopped(writing.options, explanation.stop))
    return [*lines, settings_line(pen, writing)] if pen.has_buttons else lines
