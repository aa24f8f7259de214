"""What games and the rewards lab share: a saved round, and one private vote a person."""

import time
from collections.abc import Iterable
from contextlib import suppress

from bot.core.caller import Caller
from bot.core.saving import find_record, save
from bot.errors import DamageError, UserError
from bot.store import votes
from bot.store.records import Record, Stage
from bot.store.votes import OpenGame

SECRET_MINUTES = 10


class RoundOpenError(UserError):
    """A front end can say that the round is in `channel`."""

    def __init__(self, channel: str, advice: str) -> None:
        super().__init__(advice)
        self.channel = channel


async def start_round(caller: Caller, round_: object, sources: Iterable[int]) -> int:
    stage = Stage.OPEN if caller.is_teacher else Stage.FRIENDLY
    record = await save(caller, round_, sources, stage=stage)
    if record is None:
        raise UserError("The round could not be saved, so it cannot be played. Please try again.")
    return record


async def unrevealed_round(caller: Caller, record_id: int, kind: type) -> Record:
    record = await find_record(caller, record_id, kind)
    if record.stage not in (Stage.OPEN, Stage.FRIENDLY, Stage.LAPSED):
        raise UserError("That round is over.")
    return record


async def vote(caller: Caller, record_id: int, kind: type, choice: int) -> int:
    """Returns how many have voted."""
    assert caller.user
    services = caller.services
    async with (
        services.workers.turn("round", record_id),
        services.activity.transaction() as connection,
    ):
        if (await unrevealed_round(caller, record_id, kind)).stage == Stage.LAPSED:
            raise UserError("Voting has closed, but the round can still be revealed.")
        if not await votes.add_vote(connection, record_id, caller.user, choice):
            raise UserError("You have already voted in this round, and there is one vote each.")
        return len(await votes.read_votes(connection, record_id))


async def set_stage(caller: Caller, record_id: int, stage: Stage) -> None:
    async with caller.services.activity.transaction() as connection:
        await votes.set_stage(connection, record_id, stage)


async def keep_the_secret(caller: Caller) -> None:
    """The model knows a game's answer, so a student must vote before using it."""
    for game in await games_in_play(caller):
        if not game.has_voted:
            advice = "The model could give the answer away. Vote first, or wait for the reveal."
            raise RoundOpenError(game.channel, advice)


async def wait_for_the_reveal(caller: Caller, advice: str) -> None:
    """For what cannot be done in private."""
    for game in await games_in_play(caller):
        raise RoundOpenError(game.channel, advice)


async def check_not_in_play(caller: Caller, sources: Iterable[int]) -> None:
    """A round goes with the sources that it quotes, and a student may not end a teacher's."""
    if caller.is_teacher:
        return
    since, channel = time.time() - 60 * SECRET_MINUTES, caller.place.channel
    with suppress(DamageError):
        in_play = await votes.sources_in_play(caller.services.activity.reader, channel, since)
        if not in_play.isdisjoint(sources):
            advice = "It quotes that text. Remove it after the round, or ask the teacher to now."
            raise RoundOpenError(channel, advice)


async def games_in_play(caller: Caller) -> list[OpenGame]:
    """Teachers' games, which hold a student back. One that is left open stops taking votes."""
    if caller.is_teacher or caller.user is None:
        return []
    try:
        games = await votes.open_games(caller.services.activity.reader, caller.place, caller.user)
    except DamageError:  # then nobody can vote either
        return []
    stale = [game for game in games if time.time() - game.opened_at > 60 * SECRET_MINUTES]
    for game in stale:
        async with caller.services.activity.transaction() as connection:
            await votes.lapse(connection, game.record)
    return [game for game in games if game not in stale]
