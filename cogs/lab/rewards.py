"""The rewards lab: the class's votes nudge the counts, as people's ratings tune large models."""

import math
from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, count
from random import Random

from bot.chat import (
    Audience,
    ModelName,
    Seed,
    Visit,
    action,
    slash,
)
from bot.core import Caller, with_model
from bot.core.rounds import set_stage, start_round, unrevealed_round, vote, wait_for_the_reveal
from bot.errors import UserError
from bot.ngram import Adjustment, Model, Ngram
from bot.ngram.provenance import witnesses
from bot.steering.generate import generate_run
from bot.steering.options import Options
from bot.store import records, sources, votes
from bot.store.records import Stage
from bot.store.sources import SourceKind
from bot.ui import Button, Card, Pen, one_in, plural
from bot.ui.notices import voted_card

SENTENCES = 5
_SHIFTS_SHOWN = 8


@dataclass(frozen=True)
class Contest:
    texts: list[str]
    steps: list[list[Ngram]]
    sources: frozenset[int] = frozenset()  # those whose words it shows


@dataclass(frozen=True)
class Shift:
    ngram: Ngram
    before: tuple[int, int]  # count and total
    after: tuple[int, int]


@dataclass(frozen=True)
class Outcome:
    contest: Contest
    tally: Counter[int]
    best: int
    worst: int
    shifts: dict[int, list[Shift]]  # for every step of the best and of the worst
    source: int | None  # the adjustment, unless no count could move


def draw_contest(model: Model, name: str, dice: Random) -> Contest:
    drawn = (
        generate_run(model, Options(model=name, length=40), dice) for _ in range(12 * SENTENCES)
    )
    runs = {run.text: run for run in drawn}
    chosen = sorted(runs.values(), key=lambda run: not 5 <= len(run.steps) <= 18)[:SENTENCES]
    if len(chosen) < 2:
        raise UserError("This model writes only one sentence, so there is nothing to vote on.")
    steps = [[(*s.choices.context, s.token) for s in run.steps if s.choices] for run in chosen]
    return Contest([run.text for run in chosen], steps, frozenset(witnesses(model, chain(*steps))))


async def start_contest(caller: Caller, name: str, seed: int | None) -> tuple[Contest, int]:
    await wait_for_the_reveal(caller, "Start this once it has been revealed.")
    contest = await with_model(caller, "", draw_contest, name, Random(seed))
    return contest, await start_round(caller, contest, contest.sources)


async def close_contest(caller: Caller, record_id: int) -> Outcome:
    caller.require_teacher()
    services = caller.services
    async with services.workers.turn("round", record_id):
        stored = await unrevealed_round(caller, record_id, Contest)
        contest = replace(records.decode(stored.body, Contest), sources=frozenset(stored.sources))
        tally = Counter((await votes.read_votes(services.activity.reader, record_id)).values())
        ranking = sorted(range(len(contest.texts)), key=lambda place: -tally[place])
        best, worst = ranking[0], ranking[-1]
        if tally[best] == tally[worst]:
            raise UserError("No sentence is ahead yet. Wait for more votes, then close the round.")

        changes, shifts = await with_model(caller, "", _reward, contest, best, worst)
        # Closed first: a crash in between must not let one round be applied twice.
        await set_stage(caller, record_id, Stage.REVEALED)
        try:
            source = await add_adjustment(caller, changes) if changes else None
        except UserError:
            await set_stage(caller, record_id, Stage(stored.stage or Stage.OPEN))
            raise

    return Outcome(contest, tally, best, worst, shifts, source)


async def add_adjustment(caller: Caller, changes: dict[Ngram, int]) -> int:
    channel = caller.place.channel
    async with caller.services.models.transaction() as connection:
        await sources.add_channel(connection, caller.place)
        taken = {row.title for row in await sources.list_sources(connection, channel)}
        # It has no words from a source, which it could outlive.
        titles = (f"Class rewards, round {number}" for number in count(1))
        title = next(each for each in titles if each not in taken)
        source = await sources.add_source(
            connection, channel, SourceKind.ADJUSTMENT, title, caller.user
        )
        await sources.add_adjustments(connection, source, changes)
        await sources.drop_unsupplied_adjustments(connection, channel)
    return source


def _reward(
    model: Model, contest: Contest, best: int, worst: int
) -> tuple[dict[Ngram, int], dict[int, list[Shift]]]:
    if not any(_odds(model, ngram)[0] for ngram in contest.steps[best]):
        raise UserError("The winner's text has left this model, so there is nothing to reward.")
    changes = _changes(model, contest.steps[best], contest.steps[worst])
    earlier = chain(*model.adjustments.values())
    after = Model(model.sources, [*earlier, *(Adjustment("", *item) for item in changes.items())])
    return changes, {
        place: [Shift(n, _odds(model, n), _odds(after, n)) for n in contest.steps[place]]
        for place in (best, worst)
    }


def _changes(model: Model, best: list[Ngram], worst: list[Ngram]) -> dict[Ngram, int]:
    """A step that both sentences take stays as it is, and so does one that no source has now."""
    wanted = Counter(best)
    wanted.subtract(worst)
    counts = {ngram: _odds(model, ngram)[0] for ngram in wanted}
    possible = {ngram: max(wanted[ngram], 1 - now) for ngram, now in counts.items() if now}
    return {ngram: change for ngram, change in possible.items() if change}


def _odds(model: Model, ngram: Ngram) -> tuple[int, int]:
    row = model.row(ngram[:-1])
    return row.count_of(ngram[-1]), row.total


def contest_card(pen: Pen, contest: Contest, record: int) -> Card:
    lines = [
        f"{pen.fixed(str(n))} {pen.text(text, 500)}" for n, text in enumerate(contest.texts, 1)
    ]
    lines += [
        "",
        "Vote for the best. When a teacher closes the round, the winner's steps gain a count, and "
        "the steps of the sentence with the fewest votes lose one.",
        pen.small("One private vote each. In a tie, the higher on this list does better."),
    ]
    votes = [
        Button(str(n + 1), "reward-vote", (record, n), "primary") for n in range(len(contest.texts))
    ]
    close = Button("Close the round", "reward-close", (record,))
    return Card("Which is best?", lines, [*votes, close], sources=contest.sources)


def outcome_card(pen: Pen, outcome: Outcome) -> Card:
    lines = []
    for name, place in (("Best", outcome.best), ("Worst", outcome.worst)):
        shifts = outcome.shifts[place]
        moved = {s.ngram: s for s in shifts if _chance(s.before) != _chance(s.after)}
        before, after = (
            _product([getattr(s, when) for s in shifts]) for when in ("before", "after")
        )
        lines += [
            pen.bold(f"{name}, with {plural(outcome.tally[place], 'vote')}"),
            pen.quote(pen.text(outcome.contest.texts[place], 400)),
            f"The whole sentence: {before} → {after}",
            *(_shift_line(pen, shift) for shift in list(moved.values())[:_SHIFTS_SHOWN]),
            "",
        ]
    lines += [
        pen.bold("What to notice"),
        "Nobody wrote any new text: votes alone changed these chances. Chatbots are tuned on "
        "people's ratings in much this way."
        if any(_chance(s.before) != _chance(s.after) for s in chain(*outcome.shifts.values()))
        else "No chance could move: each step was shared by both, or was the only choice.",
        pen.small("No count goes below 1. The changes are one source, which a teacher can remove."),
    ]
    undo = [Button("Undo", "undo", (outcome.source, outcome.source + 1))] if outcome.source else []
    return Card("The class has spoken", lines, undo, sources=outcome.contest.sources)


def _chance(odds: tuple[int, int]) -> float:
    return odds[0] / max(1, odds[1])


def _product(factors: list[tuple[int, int]]) -> str:
    return one_in(math.prod((Fraction(n, total or 1) for n, total in factors), start=Fraction(1)))


def _shift_line(pen: Pen, shift: Shift) -> str:
    before, after = (f"{n:,}/{total:,}" for n, total in (shift.before, shift.after))
    return f"{pen.step(shift.ngram[:-1], shift.ngram[-1])} · {before} → {after}"


@slash("Vote on five sentences, and let the votes change the model", Audience.EVERYONE)
async def rewards(visit: Visit, model: ModelName = "trigram", seed: Seed | None = None) -> Card:
    return contest_card(visit.pen, *await start_contest(visit.caller, model, seed))


@action("reward-vote", Audience.SENDER)
async def vote_for_a_sentence(visit: Visit, record: int, choice: int) -> Card:
    return voted_card(await vote(visit.caller, record, Contest, choice))


@action("reward-close", Audience.IN_PLACE)
async def close(visit: Visit, record: int) -> Card:
    return outcome_card(visit.pen, await close_contest(visit.caller, record))
