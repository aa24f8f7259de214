"""A generated sentence, with its one quiet line and its buttons."""

from bot.core.writing import Writing
from bot.ngram import Choice, Explanation, Origin, Stop, Word
from bot.steering.options import MOST_SENTENCES, Options
from bot.steering.strategies import is_short
from bot.steering.temperature import NAMED, temperature_name
from bot.text import ends_sentence, write
from bot.text.blank import fill
from bot.text.kinds import BLANK
from bot.ui import Button, Card, File, Pen, heat_buttons, plural
from bot.ui.gamble import context_line

_LONGEST_TEXT = 1_400
_FOR_A_WORRY = "Anyone with a worry can talk to an adult they trust, or get help here: {}"


def sentence_card(pen: Pen, writing: Writing, asker: str = "") -> Card:
    """A reply also shows whom it answers, but never their message."""
    record, explanation, temperature = (
        writing.record,
        writing.explanation,
        writing.options.temperature,
    )
    shown = pen.text(explanation.text, _LONGEST_TEXT if pen.has_buttons else 10**9)
    whole = pen.plain(explanation.text, 10**9)
    files = [File("text.txt", whole.encode())] if shown != pen.escape(whole) else []
    notes = [quiet_line(pen, writing), *remarks(writing)]
    if writing.is_reply and not files:
        shown = _with_bold_subjects(pen, writing, whole)
    if writing.is_reply and asker:
        notes.insert(0, f"To {pen.text(asker, 40)}")
    if not pen.has_buttons:
        notes.append(settings_line(pen, writing))
    lines = [shown, *map(pen.subtext, notes)]
    if record is None:
        if pen.has_buttons:
            lines.append(pen.subtext("This one could not be saved, so it has no buttons."))
        return Card("", lines, files=files, sources=writing.quoted)
    buttons = [
        Button("Again", "again", (record,)),
        *heat_buttons(temperature, lambda way: (way, (record,))),
        Button("Why these words?", "why", (record,), "primary"),
    ]
    if not writing.is_reply:
        can_go_on = explanation.stop is Stop.END and writing.options.sentences < MOST_SENTENCES
        buttons.append(Button("Go on", "go-on", (record,), enabled=can_go_on))
        buttons.append(Button("Pick the next word", "pick-next", (record,)))
    return Card("", lines, buttons, files=files, sources=writing.quoted)


def _with_bold_subjects(pen: Pen, writing: Writing, text: str) -> str:
    spellings = [word.spelling for word in writing.explanation.words]

    def length_of(tokens: int) -> int:
        return len(write(fill(spellings[:tokens], writing.subjects)))

    shown, done = "", 0
    for at in (at for at, spelling in enumerate(spellings) if spelling == BLANK):
        stop = length_of(at + 1)
        start = stop - len(text[length_of(at) : stop].lstrip())
        shown += pen.escape(text[done:start]) + pen.bold(pen.escape(text[start:stop]))
        done = stop
    return shown + pen.escape(text[done:])


def quiet_line(pen: Pen, writing: Writing) -> str:
    name = temperature_name(writing.options.temperature)
    heat = f"{name} temperature" if name in NAMED else f"temperature {name.removeprefix('T = ')}"
    return " · ".join(filter(None, [context_line(pen, writing), heat]))


def settings_line(pen: Pen, writing: Writing) -> str:
    options = writing.options
    parts = [
        options.model,
        options.strategy,
        "lesson method" if options.method == "lesson" else "",
        f"only {pen.text(writing.voice, 80)}" if writing.source else "",
        _seed_of(writing),
    ]
    return " · ".join(filter(None, parts))


def _seed_of(writing: Writing) -> str:
    if writing.has_gone_on:
        return f"seed {writing.seed}, and then fresh rolls"
    return (
        f"run {writing.run} from seed {writing.seed}" if writing.run > 1 else f"seed {writing.seed}"
    )


def choices_of(explanation: Explanation) -> list[Choice]:
    return [word.choice for word in explanation.words if word.choice]


def remarks(writing: Writing) -> list[str]:
    """What a reader must know so as not to misread the text."""
    explanation, options = writing.explanation, writing.options
    said = [] if explanation.stop is Stop.END else [why_it_stopped(options, explanation.stop)]
    if writing.is_reply and writing.voice:
        said.append(f"This channel is untrained, so I am speaking as {writing.voice}.")
    if writing.help_line:
        said.append(_FOR_A_WORRY.format(writing.help_line))
    if idle := _why_temperature_is_idle(writing):
        said.append(f"{idle}, so temperature changes nothing here.")
    elif writing.is_unchanged:
        said.append("The same rolls gave the same words at this temperature too.")
    if options.rule.retries:
        tries = plural(writing.tries, "try", "tries")
        each = " a sentence" if options.sentences > 1 else ""
        said.append(
            f"Kept short: it took {tries} to get 5 to 15 words{each}."
            if _is_short(writing)
            else f"After {tries} it gave up on getting 5 to 15 words."
        )
    if any(word.origin is Origin.BUCKET for word in explanation.words):
        said.append("A bucket was picked at random, and its label copied.")
    if writing.order_is_idle:
        said.append("The bigram and the trigram give the same chances here.")
    return said


def _why_temperature_is_idle(writing: Writing) -> str:
    choices = choices_of(writing.explanation)
    if writing.is_reply or not choices:
        return ""
    if all(choice.choices == 1 for choice in choices):
        return "Each word was the only choice"
    if not any(choice.uneven for choice in choices) and not writing.options.rule.reads_temperature:
        return "No choice was ahead of another"
    return ""


def _is_short(writing: Writing) -> bool:
    sentences: list[list[Word]] = [[]]
    for word in writing.explanation.words:
        sentences[-1].append(word)
        if ends_sentence(word.token):
            sentences.append([])
    rolled = (each for each in sentences if any(word.choice for word in each))
    return all(is_short([word.token for word in each]) for each in rolled)


def why_it_stopped(options: Options, stop: Stop) -> str:
    match stop:
        case Stop.END:
            return "Stopped at the end of the sentence."
        case Stop.LOOP if options.rule.apply and not options.rule.adds:
            return f"Stopped in a loop: with “{options.strategy}” it would go round for ever."
        case Stop.LOOP:
            return (
                "Stopped in a loop: it would go round for ever. A hotter temperature can break out."
            )
        case Stop.LENGTH:
            return f"Stopped at the length limit of {options.length} tokens in a sentence."
        case Stop.DEAD_END if options.rule.apply:
            return f"Stopped at a dead-end: no word left here can meet “{options.strategy}”."
        case Stop.DEAD_END:
            return "Stopped at a dead-end: there is no bucket to go on from."
