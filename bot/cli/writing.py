"""A generated sentence in the terminal, as text or as JSON."""

import click

from bot.cli.terminal import Terminal, print_card, print_json
from bot.core.writing import Writing
from bot.errors import UserError
from bot.ngram import TABLE_NAMES, Run
from bot.ngram.explain import candidates_at, rows_of
from bot.text.blank import own_words
from bot.ui.sentence import sentence_card
from bot.ui.step import step_card
from bot.ui.why import glance_card


def show_writing(terminal: Terminal, writing: Writing, word: int | None = None) -> None:
    pen, explanation = terminal.pen, writing.explanation
    if terminal.as_json:
        print_json(_writing_data(writing))
        return
    if word and word > len(explanation.words):
        raise UserError(f"There is no word {word}: this run has {len(explanation.words)} tokens.")
    text, *notes = sentence_card(pen, writing).lines
    print(text, flush=True)
    click.secho("\n".join(notes), dim=True, err=True)  # so that a pipe gets only the text
    if terminal.explain:
        print()
        print_card(glance_card(pen, writing))
    if word:
        print()
        print_card(step_card(pen, writing, word - 1))


def run_data(run: Run) -> dict[str, object]:
    steps = []
    for step in run.steps:
        if (choices := step.choices) and (roll := step.roll):
            [chosen] = candidates_at(choices, [roll.place], roll.weights, roll.total)
            counted = _step_data(choices.context, step.token, chosen.count, rows_of(choices)[0])
            steps.append(counted | {"probability": chosen.probability, "reason": choices.reason})
    return {"text": run.text, "stop": run.stop, "tries": run.tries, "steps": steps}


def _writing_data(writing: Writing) -> dict[str, object]:
    explanation = writing.explanation
    choices = [word.choice for word in explanation.words if word.choice]
    steps = [
        _step_data(choice.context, choice.chosen.token, choice.chosen.count, choice.total)
        | {"probability": choice.chosen.probability, "reason": choice.reason, "roll": roll}
        | {"choices": choice.choices, "candidates": choice.candidates, "quote": choice.quote}
        for choice, roll in zip(choices, explanation.rolls, strict=True)
    ]
    about = {"subject": own_words(writing.options.prompt) or None, "kind": writing.topic}
    return {"text": explanation.text, "stop": explanation.stop, "seed": writing.seed} | {
        "run": writing.run,
        "prompt": writing.options.prompt,
        **(about if writing.is_reply else {}),
        "tries": writing.tries,
        "steps": steps,
        "copied": explanation.copied,
    }


def _step_data(context: tuple[str, ...], token: str, count: int, total: int) -> dict[str, object]:
    table = TABLE_NAMES[len(context) + 1] if context else "word frequencies"
    return {"context": context, "token": token, "count": count, "total": total, "table": table}
