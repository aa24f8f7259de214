"""Why models make things up: true sentences go in, and new ones come out."""

from dataclasses import dataclass
from random import Random

from bot.ngram import Model, Ngram, Run
from bot.steering.generate import generate_run
from bot.steering.options import Options
from bot.text import write

SHOWN, MEASURED = 5, 100


@dataclass(frozen=True)
class Fork:
    """The step at which a sentence left the text."""

    before: list[str]
    context: Ngram
    choices: int
    picked: str
    in_the_text: str  # a sentence that begins in the same way


@dataclass(frozen=True)
class Facts:
    order: int
    sentences: list[tuple[str, bool]]  # and whether it is in the text
    fork: Fork | None
    new: dict[int, int]  # by order: how many of MEASURED sentences are not in the text
    learnt: int


def facts(model: Model, order: int, dice: Random) -> Facts:
    stream = model.sources[0].stream
    truths = [tuple(stream.read(at, stream.sentence_around(at).stop)) for at in stream.openings]

    def is_copied(run: Run) -> bool:
        return tuple(step.token for step in run.steps) in truths

    # The first begins as the text does, so that a class has one sentence in common.
    prompts = [model.spell(truths[0][0])] + [""] * (SHOWN - 1)
    runs = [generate_run(model, Options(prompt, order), dice) for prompt in prompts]
    forks = (_fork(model, run, truths) for run in runs if not is_copied(run))
    new = {
        n: sum(not is_copied(generate_run(model, Options(order=n), dice)) for _ in range(MEASURED))
        for n in range(2, 7)
    }
    marked = [(run.text, is_copied(run)) for run in runs]
    return Facts(order, marked, next(forks, None), new, len(truths))


def _fork(model: Model, run: Run, truths: list[Ngram]) -> Fork:
    for at, step in enumerate(run.steps):
        going_on = [truth for truth in truths if truth[at] == step.token]
        if not going_on:
            break
        truths = going_on
    assert step.choices
    truth = write([model.spell(token) for token in truths[0]])
    return Fork(
        run.spellings[:at], step.choices.context, len(step.choices.counts), run.spellings[at], truth
    )
