"""Why models make things up: true sentences go in, and new ones come out."""

from dataclasses import dataclass
from random import Random

from bot.chat import AnyModelName, Asker, Seed, slash
from bot.core.scratch import scratch_model
from bot.core.writing import seed_or_new
from bot.ngram import TABLE_NAMES, Model, Ngram, Run
from bot.predictors import registered
from bot.steering.generate import generate_run
from bot.steering.options import Options
from bot.text import START, write
from bot.ui import Card, Pen, plural
from bot.ui.plots import Bar, bar_columns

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
    model: str
    order: int  # one more than the tokens that it sees
    sentences: list[tuple[str, bool]]  # and whether it is in the text
    fork: Fork | None
    new: dict[int, int]  # by order: how many of MEASURED sentences are not in the text
    learnt: int


def make_up_facts(model: Model, name: str, dice: Random) -> Facts:
    stream = model.sources[0].stream
    truths = [tuple(stream.read(at, stream.sentence_around(at).stop)) for at in stream.openings]

    def is_copied(run: Run) -> bool:
        return tuple(step.token for step in run.steps) in truths

    # The first begins as the text does, so that a class has one sentence in common.
    prompts = [model.spell(truths[0][0])] + [""] * (SHOWN - 1)
    runs = [generate_run(model, Options(prompt, name), dice) for prompt in prompts]
    forks = (_fork(model, run, truths) for run in runs if not is_copied(run))
    new = {
        n: sum(
            not is_copied(generate_run(model, Options(model=TABLE_NAMES[n]), dice))
            for _ in range(MEASURED)
        )
        for n in range(2, 7)
    }
    marked = [(run.text, is_copied(run)) for run in runs]
    return Facts(name, registered()[name].sees + 1, marked, next(forks, None), new, len(truths))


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


def facts_card(pen: Pen, found: Facts, seed: int) -> Card:
    lines = [
        f"A practice {found.model} learnt {found.learnt} true sentences, and wrote:",
        "",
    ]
    lines += [
        f"{'📖' if is_copied else '🆕'} {pen.text(text, 200)}"
        for text, is_copied in found.sentences
    ]
    lines += [pen.small("📖 copied · 🆕 not in the text, which may be true or not"), ""]
    if fork := found.fork:
        lost = fork.before[: len(fork.before) - len(fork.context) + fork.context.count(START)]
        saw = f"only {pen.bold(pen.phrase(fork.context))}" if fork.context else "no words"
        lines += [
            pen.bold("Where it left the text"),
            f"After “{pen.text(write(fork.before), 200)}”, it saw {saw}."
            + (f" It had lost “{pen.text(write(lost))}”." if lost else ""),
            f"It had {plural(fork.choices, 'choice')}, and rolled "
            f"{pen.bold(pen.phrase([fork.picked]))}. "
            f"The text says “{pen.text(fork.in_the_text)}”",
            "",
        ]
    new = found.new
    lines += [
        pen.bold("What to notice"),
        f"Of {MEASURED} sentences, the trigram made up {new[3]}, and the 6-gram "
        f"{new[6] or 'none'}.",
        "The 6-gram sees far enough back, but it can only repeat its text."
        if new[6] == 0 < new[3]
        else "",
        "The model picks likely words, and never checks a fact. When a chatbot does this, it is "
        "called a hallucination.",
        pen.small(f"seed {seed}"),
    ]
    bars = [Bar(TABLE_NAMES[order], count / MEASURED) for order, count in new.items()]
    picture = bar_columns("Longer contexts", [("Sentences that are not in the text", bars)])
    return Card(
        "Why models make things up", lines, picture=picture, data=found, sources=frozenset()
    )


@slash("See why models make things up")
async def facts(asker: Asker, model: AnyModelName = "trigram", seed: Seed | None = None) -> Card:
    """On a scratch model, so the channel need not be trained."""
    caller, seed = asker.caller, seed_or_new(seed)
    scratch, workers = await scratch_model("facts"), caller.services.workers
    found = await workers.for_user(caller.user, make_up_facts, scratch, model, Random(seed))
    return facts_card(asker.pen, found, seed)
