"""One word in depth: its context, its rivals, the roll, and the sentence that taught it."""

import math
from collections.abc import Sequence

from bot.core.writing import Writing
from bot.ngram import TABLE_NAMES, Candidate, Choice, Ngram, Origin, Reason, Word
from bot.ngram.dice import as_dice
from bot.ngram.explain import MixedRow
from bot.ngram.quoting import Quote
from bot.steering.options import Options
from bot.steering.strategies import Strategy
from bot.steering.temperature import temperature_name
from bot.text import END, START, write
from bot.ui import Button, Card, Pen, bar, percent, plural
from bot.ui.why import WORDS_A_PAGE

_LONGEST_QUOTED = 300  # characters on each side of a step
_NOT_ROLLED = {
    Origin.PROMPT: "This word was given to the model. It was not chosen, but it is context for "
    "the words beside it.",
    Origin.BUCKET: "This word is from the label of a bucket. The paper method picks a bucket at "
    "random, each as likely as any other, to start or to go on after a break.",
    Origin.BREAK: "No bucket has the last two words as its label. The paper method leaves a "
    "break, and picks a bucket whose label begins with the first of them.",
}


def step_card(pen: Pen, writing: Writing, place: int) -> Card:
    words, rolls, record = writing.explanation.words, writing.explanation.rolls, writing.record
    word = words[place]
    pen = pen.reading([each.token for each in words])
    start = max(0, place - 8)
    spellings = [each.spelling for each in words[start : place + 4]]
    cut = (start > 0, place + 4 < len(words))
    lines = [quotation(pen, Quote("", spellings, place - start, place - start + 1, *cut)), ""]
    if word.choice is None:
        lines.append(_NOT_ROLLED[word.origin])
    else:
        roll = rolls[sum(1 for each in words[:place] if each.choice)]
        lines += _choice_lines(pen, writing.options, word, word.choice, roll)
    title = f"Word {place + 1} of {len(words)}"
    if record is None:
        return Card(title, lines)
    buttons = [
        Button("Previous word", "step", (record, place - 1), enabled=place > 0),
        Button("Next word", "step", (record, place + 1), enabled=place + 1 < len(words)),
        Button("All words", "glance", (record, place // WORDS_A_PAGE)),
        Button("The picture", "picture", (record,), "primary"),
    ]
    if word.choice and word.choice.uneven:
        buttons += sum_buttons(writing.options.temperature)
    return Card(title, lines, buttons)


def why_this_context(
    pen: Pen, context: Ngram, history: Ngram, reason: Reason, mix: Sequence[MixedRow]
) -> str:
    label = pen.bold(pen.phrase(context))
    table = TABLE_NAMES[len(context) + 1]
    match reason:
        case Reason.OPENING:
            return (
                "Nothing came before, so the model looked at how sentences open (the ‹start› row)."
            )
        case Reason.AFRESH:
            return "No source goes on after that ending, so it started afresh from the ‹start› row."
        case Reason.ONE_WORD:
            return f"It had only {label} to go on, so it looked that up in the {table} table."
        case Reason.UNSEEN_PAIR:
            return (
                f"It has never seen “{pen.phrase(history)}”, so it fell back to the {table} table "
                f"and looked up {label} alone."
            )
        case Reason.UNKNOWN_WORD:
            return (
                f"It has never seen “{pen.phrase(history[-1:])}”, so it fell back to plain word "
                "frequencies, with no context at all."
            )
        case Reason.STRUCK_OUT:
            shorter = f"{label} in the {table} table" if context else "plain word frequencies"
            return f"The strategy struck out every choice, so it fell back to {shorter}."
        case Reason.USUAL if not context:
            return "A unigram has no context: it knows only how often each word occurs."
        case Reason.USUAL if mix:
            return f"The model saw only {label}, and mixed {len(mix)} rows."
        case Reason.USUAL:
            return f"The model saw only {label}, and looked it up in the {table} table."


def candidate_line(pen: Pen, context: Ngram, each: Candidate, choice: Choice, note: str) -> str:
    word = pen.words([*context, each.token])[-1]
    before, after = percent(each.plain_chance(choice.total, choice.mix)), percent(each.probability)
    chance = "struck out" if each.struck else after
    if each.struck or before != after:
        chance = f"{before} → {chance}"
    return f"{pen.fixed(bar(each.probability))} {pen.bold(word)} {times(each)} · {chance}{note}"


def times(each: Candidate) -> str:
    counts = " and ".join(f"×{count:,}" for count in each.mixed_counts or [each.count])
    return f"{counts} + {each.added}" if each.added else counts


def rows_lines(pen: Pen, choices: int, total: int, mix: Sequence[MixedRow]) -> list[str]:
    """Where the numbers that follow came from."""
    if not mix:
        return [f"{plural(choices, 'choice')}, seen {plural(total, 'time')} in all"]
    lines = [
        f"{percent(row.share)} of each chance comes from the {TABLE_NAMES[len(row.context) + 1]} "
        f"row for {pen.bold(pen.phrase(row.context) or 'any word')}, whose total is {row.total:,}."
        for row in mix
    ]
    return [*lines, f"{plural(choices, 'choice')}, each with its count in those rows"]


def strategy_line(rule: Strategy, struck: int, choices: int, total: int) -> str:
    if rule.adds:
        grown = total + rule.adds * choices
        return f"“{rule.name}” added {rule.adds} to every count, which makes the total {grown:,}."
    line = f"“{rule.name}” struck out {struck:,} and left {choices - struck:,}"
    if rule.keeps and choices - struck > rule.keeps:
        return f"{line}, because there is a tie for place {rule.keeps}, and it keeps all that tie."
    return f"{line}."


def temperature_line(options: Options, is_mixed: bool = False) -> str:
    temperature, count = options.temperature, "mixed chance" if is_mixed else "count"
    name = temperature_name(temperature).capitalize()
    if temperature == 0:
        return f"Cold: the highest {count} always wins, and a tie is rolled."
    if temperature == 1:
        total = "the new total" if options.rule.apply else "the total"
        return f"Normal temperature: a chance is a {count} over {total}."
    if math.isinf(temperature):
        return "Boiling: every choice is equally likely, whatever its count."
    if temperature < 1:
        return f"{name}: common words get more than their share, and rare words less."
    return f"{name}: rare words get more than their share, and common words less."


def sum_buttons(temperature: float) -> list[Button]:
    """Only a temperature between cold, normal and boiling needs a formula."""
    is_plain = temperature in (0, 1, math.inf)
    return [] if is_plain else [Button("Show the sum", "heat-sum", (f"{temperature:.6g}",))]


def _choice_lines(pen: Pen, options: Options, word: Word, choice: Choice, roll: float) -> list[str]:
    is_backwards = word.origin is Origin.BACKWARDS
    context = why_this_context(pen, choice.context, word.history, choice.reason, choice.mix)
    if is_backwards:
        context = (
            f"Growing backwards, it asked what comes before {pen.bold(pen.phrase(choice.context))}."
        )
    lines = [pen.bold("1. The context"), context, "", pen.bold("2. The choices")]
    lines.append("\n".join(rows_lines(pen, choice.choices, choice.total, choice.mix)) + ":")
    for each in choice.candidates:
        note = " ← picked" if each.token == word.token else ""
        lines.append(
            candidate_line(pen, () if is_backwards else choice.context, each, choice, note)
        )
    if others := choice.choices - len(choice.candidates):
        rest = max(0.0, round(1 - sum(each.probability for each in choice.candidates), 12))
        lines.append(f"{pen.fixed(bar(rest))} {plural(others, 'other')} · {percent(rest)}")
    if options.rule.apply:
        lines.append(strategy_line(options.rule, choice.struck, choice.choices, choice.total))
    for title, change in choice.adjusted_by[:5]:
        lines.append(f"{pen.text(title)} moved this count by {change:+} (never below 1).")
    if choice.uneven:
        lines.append(pen.small(temperature_line(options, bool(choice.mix))))
    elif choice.choices > 1 and not choice.struck:
        lines.append(pen.small("The counts are equal, so temperature changes nothing."))

    lines += ["", pen.bold("3. The roll"), _roll_line(choice, roll), ""]
    if quote := choice.quote:
        lines += [pen.bold("4. Where it learnt this"), quotation(pen, quote)]
        lines.append(pen.small(f"From {pen.text(quote.title)}"))
    return lines


def _roll_line(choice: Choice, roll: float) -> str:
    chance = choice.chosen.probability
    if chance == 1:
        what = "only choice" if choice.choices == 1 else "only one with any chance"
        return f"It was the {what}, so no roll could change it."
    rolled, owned = as_dice(roll, choice.low, choice.low + chance)
    return f"On {owned.digits} ten-sided dice it rolled {rolled}. This word owns {owned}."


def quotation(pen: Pen, quote: Quote) -> str:
    before, step, after = _printed(pen, quote) if quote.printed else _from_tokens(pen, quote)
    marked = pen.highlight(pen.escape(step or " ‹end›"))
    opening, closing = "… " * quote.cut_before, " …" * quote.cut_after
    return pen.quote(opening + pen.escape(before) + marked + pen.escape(after) + closing)


def _printed(pen: Pen, quote: Quote) -> tuple[str, str, str]:
    """Masked whole and then cut, since a phrase may run across the cuts."""
    before, step, after = (pen.plain(part, _LONGEST_QUOTED) for part in quote.printed)
    text = pen.mask.text("".join(quote.printed))
    if len(text) != len(before + step + after):  # it has very long words
        return _from_tokens(pen, quote)
    stop = len(before) + len(step)
    return text[: len(before)], text[len(before) : stop], text[stop:]


def _from_tokens(pen: Pen, quote: Quote) -> tuple[str, str, str]:
    """Written whole and then cut, so that the spacing around the step is right."""
    words = [
        word if word in (START, END) else label
        for word, label in zip(quote.words, pen.masked(quote.words), strict=True)
    ]
    lead = ["…"] if quote.cut_before else []  # so that the first word gets no capital
    text = write([*lead, *words]).replace("\n", " ")
    start, stop = (len(write([*lead, *words[:at]])) for at in (quote.start, quote.stop))
    step = text[start:stop].strip()
    return text[: stop - len(step)].removeprefix("… " * quote.cut_before), step, text[stop:]
