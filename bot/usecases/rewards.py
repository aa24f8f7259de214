"""The rewards lab: the class's votes nudge the counts, as people's ratings tune large models."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import chain
from random import Random

from bot.errors import UserError
from bot.ngram import Adjustment, Model, Ngram
from bot.ngram.provenance import witnesses
from bot.steering.generate import generate_run
from bot.steering.options import Options
from bot.store import records, sources, votes
from bot.store.records import Stage
from bot.store.sources import SourceKind
from bot.usecases.common import Caller, with_model
from bot.usecases.common.rounds import set_stage, start_round, unrevealed_round, wait_for_the_reveal

SENTENCES = 5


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


def draw_contest(model: Model, order: int, dice: Random) -> Contest:
    drawn = (
        generate_run(model, Options(order=order, length=40), dice) for _ in range(12 * SENTENCES)
    )
    runs = {run.text: run for run in drawn}
    chosen = sorted(runs.values(), key=lambda run: not 5 <= len(run.steps) <= 18)[:SENTENCES]
    if len(chosen) < 2:
        raise UserError("This model writes only one sentence, so there is nothing to vote on.")
    steps = [[(*s.choices.context, s.token) for s in run.steps if s.choices] for run in chosen]
    return Contest([run.text for run in chosen], steps, frozenset(witnesses(model, chain(*steps))))


async def start_contest(caller: Caller, order: int, seed: int | None) -> tuple[Contest, int]:
    await wait_for_the_reveal(caller, "Start this once it has been revealed.")
    contest = await with_model(caller, "", draw_contest, order, Random(seed))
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

        title = "Class rewards"  # with no words from a source, which could outlive it
        changes, shifts = await with_model(caller, "", _reward, contest, best, worst)
        # Closed first: a crash in between must not let one round be applied twice.
        await set_stage(caller, record_id, Stage.REVEALED)
        try:
            source = await add_adjustment(caller, title, changes) if changes else None
        except UserError:
            await set_stage(caller, record_id, Stage(stored.stage or Stage.OPEN))
            raise

    return Outcome(contest, tally, best, worst, shifts, source)


async def add_adjustment(caller: Caller, title: str, changes: dict[Ngram, int]) -> int:
    channel = caller.place.channel
    async with caller.services.models.transaction() as connection:
        await sources.add_channel(connection, caller.place)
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
    possible = {ngram: max(wanted[ngram], 1 - count) for ngram, count in counts.items() if count}
    return {ngram: change for ngram, change in possible.items() if change}


def _odds(model: Model, ngram: Ngram) -> tuple[int, int]:
    row = model.row(ngram[:-1])
    return row.count_of(ngram[-1]), row.total
