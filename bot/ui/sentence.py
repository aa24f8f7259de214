"""A generated sentence, with its one quiet line and its buttons."""

import math
from collections import Counter

from bot.ngram import Choice, Explanation, Origin, Reason, Stop
from bot.steering.options import TABLE_NAMES, Options
from bot.steering.temperature import temperature_name
from bot.ui import Button, Card, File, Pen
from bot.usecases.generate import Writing

FALL_BACKS = (Reason.UNSEEN_PAIR, Reason.UNKNOWN_WORD, Reason.STRUCK_OUT)
_LONGEST_TEXT = 1_400


def sentence_card(pen: Pen, writing: Writing) -> Card:
    record = writing.record
    explanation, temperature = writing.explanation, writing.options.temperature
    shown = pen.text(explanation.text, _LONGEST_TEXT if pen.has_buttons else 10**9)
    whole = pen.plain(explanation.text, 10**9)
    files = [File("text.txt", whole.encode())] if shown != pen.escape(whole) else []
    lines = [shown, pen.subtext(quiet_line(pen, writing)), *map(pen.subtext, remarks(writing))]
    if record is None:
        if pen.has_buttons:
            lines.append(pen.subtext("This one could not be saved, so it has no buttons."))
        return Card("", lines, files=files)
    buttons = [
        Button("Again", "again", (record,)),
        Button("Colder", "colder", (record,), enabled=temperature > 0),
        Button("Hotter", "hotter", (record,), enabled=temperature < math.inf),
        Button("Why these words?", "why", (record,), "primary"),
    ]
    return Card("", lines, buttons, files=files)


def quiet_line(pen: Pen, writing: Writing) -> str:
    options = writing.options
    parts = [
        TABLE_NAMES[options.order],
        temperature_name(options.temperature),
        options.strategy,
        "lesson method" if options.method == "lesson" else "",
        f"only {pen.text(writing.voice, 80)}" if writing.source else "",
        "best of many" if writing.is_reply else "",
        f"run {writing.run} from " * (writing.run > 1) + f"seed {writing.seed}",
        contexts_used(writing.explanation),
    ]
    return " · ".join(filter(None, parts))


def contexts_used(explanation: Explanation) -> str:
    names = {Reason.OPENING: "opening", Reason.AFRESH: "opening"}
    used = Counter(
        names.get(choice.reason) or ("word frequency", "bigram", "trigram")[len(choice.context)]
        for choice in choices_of(explanation)
    )
    listed = ", ".join(f"{count} {name}" for name, count in used.items())
    fell_back = sum(choice.reason in FALL_BACKS for choice in choices_of(explanation))
    return listed and f"contexts: {listed}" + (f" ({fell_back} fell back)" if fell_back else "")


def choices_of(explanation: Explanation) -> list[Choice]:
    return [word.choice for word in explanation.words if word.choice]


def remarks(writing: Writing) -> list[str]:
    """What a reader must know so as not to misread the text."""
    explanation = writing.explanation
    choices = choices_of(explanation)
    said = (
        [] if explanation.stop is Stop.END else [why_it_stopped(writing.options, explanation.stop)]
    )
    if writing.is_reply and writing.voice:
        said.append(f"This channel is untrained, so I am speaking as {writing.voice}.")
    if writing.is_reply and not writing.options.prompt:
        said.append("I know none of those words, so I wrote whatever came.")
    if choices and all(choice.choices == 1 for choice in choices):
        said.append("Every roll had only one choice, so temperature changes nothing here.")
    elif choices and not any(choice.uneven for choice in choices):
        said.append("The choices all had equal counts, so temperature changes nothing here.")
    if any(word.origin is Origin.BUCKET for word in explanation.words):
        said.append("A bucket was picked at random, and its label copied.")
    if writing.order_is_idle:
        said.append("The bigram and the trigram give the same chances at every step here.")
    return said


def why_it_stopped(options: Options, stop: Stop) -> str:
    match stop:
        case Stop.END:
            return "Stopped at the end of the sentence."
        case Stop.LOOP:
            return (
                "Stopped in a loop: it came back to the same context, where it makes the same "
                "choice, so it would go round for ever. A hotter temperature can break out."
            )
        case Stop.LENGTH:
            return f"Stopped at the length limit of {options.length} tokens in a sentence."
        case Stop.DEAD_END if options.strategy:
            return f"Stopped at a dead-end: no word left here can meet “{options.strategy}”."
        case Stop.DEAD_END:
            return "Stopped at a dead-end: there is no bucket to go on from."
