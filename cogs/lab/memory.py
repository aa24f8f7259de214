"""Learning from the prompt: half of each chance comes from counting the prompt itself.

>>> from bot.ngram.counting import model_of
>>> trigram = BackOff(model_of("Dr. Lee sat."), 3)
>>> row = next(WithMemory(trigram).choices(("dr.", "zog", "met", "dr."))).row
>>> row.count_of("zog") / row.total
0.5
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from bot.chat import Asker, Name, slash
from bot.core import with_model
from bot.ngram import BackOff, Choices, Model, Ngram, Predictor, Reason, Row
from bot.steering.generate import history_after, prompt_steps, spell_steps
from bot.steering.options import check_length
from bot.steering.temperature import chances
from bot.text import is_word, write
from bot.ui import Card, Pen, percent
from bot.ui.plots import Bar, bar_columns

_EXAMPLE = "My name is Zog. I said that my name is"


class WithMemory(NamedTuple):
    predictor: Predictor

    def choices(self, history: Ngram) -> Iterator[Choices]:
        context, recalled = recall_from(history)
        row = Row.of(recalled)
        from_the_prompt = Choices(context, Reason.USUAL, row, row.counts)
        for each in self.predictor.choices(history):
            yield Choices.mixed((each, 1), (from_the_prompt, 1)) if recalled else each


def recall_from(history: Ngram) -> tuple[Ngram, Counter[str]]:
    """What followed the last two tokens, or else the last one, earlier in the history."""
    for context in (history[-2:], history[-1:]):
        size = len(context)
        places = (at for at in range(size, len(history)) if history[at - size : at] == context)
        if followers := Counter(history[at] for at in places):
            return context, followers
    return (), Counter()


@dataclass(frozen=True)
class Memory:
    text: str
    history: Ngram
    context: Ngram  # the one that came earlier in the prompt
    word: str  # the token that gained most
    before: dict[str, float]
    after: dict[str, float]


def remember(model: Model, prompt: str) -> Memory:
    steps = prompt_steps(model, prompt)
    # A question mark, or any other mark at the end, would hide the words before it.
    while len(steps) > 1 and not is_word(steps[-1].token):
        steps.pop()
    history, trigram = history_after(steps), BackOff(model, 3)
    rows = (next(each.choices(history)).row for each in (trigram, WithMemory(trigram)))
    before, after = (dict(zip(row.tokens, chances(row.counts, 1), strict=True)) for row in rows)
    word = max(after, key=lambda token: after[token] - before.get(token, 0))
    shown = {word, *islice(before, 4), *islice(after, 5)}
    before, after = ({t: p for t, p in each.items() if t in shown} for each in (before, after))
    return Memory(
        write(spell_steps(model, steps)), history, recall_from(history)[0], word, before, after
    )


def memory_card(pen: Pen, found: Memory) -> Card:
    title, lines = "Learning from the prompt", [pen.quote(pen.text(found.text, 700) + " …"), ""]
    was, now = found.before.get(found.word, 0), found.after[found.word]
    if not found.context:
        last = pen.phrase(found.history[-1:])
        lines.append(
            f"“{last}” is not in the prompt earlier, so there is nothing to remember. End on words "
            f"that you have used already, as in: {_EXAMPLE}"
        )
        return Card(title, lines, data=found)
    lines.append(f"Earlier in the prompt: {pen.step(found.context, found.word)}.")
    if percent(now) == percent(was):
        lines.append("The model expects that already, so counting the prompt changes nothing.")
        return Card(title, lines, data=found)
    lines += [
        f"Counting the prompt too takes its chance from {percent(was)} to {percent(now)}.",
        "",
        pen.bold("What to notice"),
        "The model used your prompt, and was not trained on it: those counts are gone after this "
        "answer. A chatbot picks up a name from your message in much this way.",
    ]
    columns = [
        (name, [Bar(pen.labels([*found.history[-12:], t], 14)[-1], p) for t, p in shares.items()])
        for name, shares in (("The model alone", found.before), ("With the prompt", found.after))
    ]
    note = "On the right, the prompt gets half of the say, and the model the other half."
    return Card(title, lines, picture=bar_columns("What comes next?", columns, note), data=found)


@slash("Let the model learn from the prompt")
async def memory(asker: Asker, prompt: str = "", source: Name = "") -> Card:
    check_length("prompt", prompt)
    prompt = prompt.strip() or _EXAMPLE
    return memory_card(asker.pen, await with_model(asker.caller, source, remember, prompt))
