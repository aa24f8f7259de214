"""The class games: guess the next word, and tell a source's sentence from the model's."""

from collections import Counter
from dataclasses import dataclass, replace
from random import Random

from bot.core import Caller, load, save, with_model
from bot.core.rounds import set_stage, start_round, unrevealed_round, wait_for_the_reveal
from bot.core.writing import Writing, write_explained
from bot.errors import UserError
from bot.ngram import Model, Stop
from bot.steering.options import STORED_MODELS, Options
from bot.store import records, votes
from bot.store.records import Stage
from bot.store.votes import Standing
from bot.text import write
from cogs.play.puzzles import NextWord, next_word, real_sentences

_TRIES = 80
_FAIR_TOKENS = range(7, 26)


@dataclass(frozen=True)
class RealOrFake:
    text: str
    title: str = ""  # the source of a real one
    fake: Writing | None = None
    sources: frozenset[int] = frozenset()

    @property
    def answer(self) -> int:
        return 1 if self.fake else 0


@dataclass(frozen=True)
class Game:
    next_word: NextWord | None = None
    real_or_fake: RealOrFake | None = None
    is_teachers: bool = False

    @property
    def sources(self) -> frozenset[int]:
        puzzle = self.next_word or self.real_or_fake
        assert puzzle
        return puzzle.sources


@dataclass(frozen=True)
class Reveal:
    game: Game
    tally: Counter[int]
    scoreboard: list[Standing]
    why: int | None  # the record of how a fake was written


def next_word_game(model: Model, dice: Random) -> Game:
    return Game(next_word=next_word(model, dice))


def real_or_fake_game(model: Model, dice: Random) -> Game:
    """Both are always made, at about one length, so that nothing but the words can tell."""
    fake = _invent(model, dice)
    size = len(fake.explanation.words)
    real = min(real_sentences(model, dice), key=lambda each: abs(len(each[1]) - size), default=None)
    if real is None:
        raise UserError("This game needs sentences of up to 40 words. Train on some more text.")
    if dice.random() < 0.5:
        return Game(real_or_fake=RealOrFake(fake.explanation.text, "", fake, fake.sources))
    source, tokens = real
    text = write(list(map(model.spell, tokens)))
    return Game(real_or_fake=RealOrFake(text, source.title, sources=frozenset([source.id])))


_GAMES = {"next-word": next_word_game, "real-or-fake": real_or_fake_game}


async def play(caller: Caller, name: str, after: int = 0) -> tuple[Game, int]:
    """Only a teacher can start the round that comes `after` a teacher's."""
    async with caller.services.workers.turn("playing", caller.place.channel):
        if after:
            last, stored = await load(caller, after, Game)
            if stored.stage == Stage.FOLLOWED:
                raise UserError("The next round has already begun.")
            if last.is_teachers and not caller.is_teacher:
                raise UserError("The teacher starts the next round. /play starts one of your own.")
        await wait_for_the_reveal(caller, "Start another once it has been revealed.")
        game = await with_model(caller, "", _GAMES[name], Random())
        game = replace(game, is_teachers=caller.is_teacher)
        record = await start_round(caller, game, game.sources)
        if after:
            await set_stage(caller, after, Stage.FOLLOWED)
    return game, record


async def clear_scores(caller: Caller) -> None:
    caller.require_teacher()
    async with caller.services.activity.transaction() as connection:
        await votes.clear_scores(connection, caller.place.channel)


async def reveal(caller: Caller, record_id: int) -> Reveal:
    services, channel = caller.services, caller.place.channel
    async with (
        services.workers.turn("round", record_id),
        services.activity.transaction() as connection,
    ):
        record = await unrevealed_round(caller, record_id, Game)
        if not caller.is_teacher and record.author != caller.user:
            raise UserError("Only a teacher, or whoever started the round, can reveal it.")
        game = records.decode(record.body, Game)
        puzzle = game.next_word or game.real_or_fake
        assert puzzle
        cast = await votes.read_votes(connection, record_id)
        was_right = {voter: choice == puzzle.answer for voter, choice in cast.items()}
        if isinstance(puzzle, NextWord):
            truth = puzzle.options[puzzle.answer]
            was_right |= {-order: guess.token == truth for order, guess in puzzle.guesses.items()}
        await votes.set_stage(connection, record_id, Stage.REVEALED)
        await votes.add_scores(connection, channel, was_right)
        scoreboard = await votes.read_scores(connection, channel)
    fake = game.real_or_fake and game.real_or_fake.fake
    why = await save(caller, fake, record.sources) if fake else None
    return Reveal(game, Counter(cast.values()), scoreboard, why)


def _invent(model: Model, dice: Random) -> Writing:
    """A whole sentence that is not in any source. A small text may need the bigram for that."""
    for name in STORED_MODELS:
        spare = None
        for _ in range(_TRIES):
            seed = dice.randrange(1, 1_000_000)
            writing = write_explained(model, Options(model=name, length=40), seed)
            made, size = writing.explanation, len(writing.explanation.words)
            if made.stop is Stop.END and not made.is_all_copied:
                if size in _FAIR_TOKENS:
                    return writing
                spare = writing
        if spare:
            return spare
    raise UserError("This model can only copy its sources, so it has no fakes. Train on more text.")
