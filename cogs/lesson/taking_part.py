"""What a student adds to a step: a vote, a result, or words of their own."""

from dataclasses import dataclass

from bot.core import Caller, check_message, with_channel
from bot.core.adding import Added, add_sources
from bot.core.contest import Entry, enter
from bot.core.counting import Material
from bot.core.removing import take_down, withdraw
from bot.errors import UserError
from bot.safety.concern import Concern
from bot.store import lessons, responses, sources
from bot.store.database import Connection
from bot.store.lessons import Sentence
from bot.store.models import Channel
from bot.store.responses import Response
from bot.text import is_word, well_formed
from bot.text.tokens import split_words
from bot.ui import plural
from cogs.lesson.running import Running, running_here

LETTERS_A_WORD = 12  # at most, on average, or one endless word could get round an allowance
_TITLE = "Written for the lesson"  # anyone can list titles, so this holds none of its words


@dataclass(frozen=True)
class Progress:
    """A page of the lesson, with what the class has done at its step."""

    running: Running
    responses: list[Response]
    sentences: list[Sentence]
    entries: dict[str, Entry]  # by team, once a contest is revealed

    def of(self, student: int | None) -> Response:
        own = (each for each in self.responses if each.student == student)
        return next(own, Response(student or 0))

    def team_of(self, student: int | None) -> int | None:
        return self.of(student).vote if self.running.step.secret else None

    def words_left(self, student: int | None) -> int:
        return self.running.step.words - _words_used(self.sentences, student, self.team_of(student))


async def progress_of(caller: Caller, running: Running) -> Progress:
    services, step = caller.services, running.step
    found = await responses.read_responses(services.activity.reader, running.run, running.page.step)
    sentences = await _sentences(services.models.reader, caller, running) if step.words else []

    def hold_the_contest(channel: Channel) -> dict[str, Entry]:
        entries = {}
        for team, name in enumerate(step.vote):
            own = {each.source for each in sentences if each.team == team}
            theirs = [source for source in channel.sources if source.id in own]
            if entry := enter(theirs, step.words, step.secret):
                entries[name] = entry
        return entries

    is_judged = step.secret and running.page.is_reveal
    entries = await with_channel(caller, hold_the_contest) if is_judged else {}
    return Progress(running, found, sentences, entries)


async def respond(
    caller: Caller, running: Running, vote: int | None = None, result: int | None = None
) -> None:
    assert caller.user
    response = Response(caller.user, vote, result)
    async with caller.services.activity.write_access() as connection:
        channel, step = caller.place.channel, running.page.step
        await responses.respond(connection, channel, running.run, step, response)


async def cast_vote(caller: Caller, progress: Progress, choice: int) -> None:
    """It can change until the student has done the step. A teacher may speak for each team."""
    own = progress.of(caller.user)
    if own.is_done and own.vote is not None and not caller.is_teacher:
        raise UserError("You have done this step, so your choice cannot change now.")
    await respond(caller, progress.running, vote=choice)


def check_may_write(caller: Caller, progress: Progress) -> None:
    running = progress.running
    if not running.step.words or running.page.is_reveal:
        raise UserError("A lesson is using this model, and this step takes no new text.")
    if running.step.secret and progress.team_of(caller.user) is None:
        raise UserError("Pick your team first, on the lesson's card.")


async def add_words(caller: Caller, progress: Progress, text: str) -> None:
    check_may_write(caller, progress)
    running, team = progress.running, progress.team_of(caller.user)
    words = sum(map(is_word, split_words(well_formed(text[:4_000]))))
    if not words or len(text) > LETTERS_A_WORD * max(words, 3):
        raise UserError("Write that in ordinary words, with spaces between them.")
    # A team's words reach nobody else, but the class's come out in classmates' sentences.
    if team is None and await check_message(caller, text) is not Concern.LIGHT:
        raise UserError("The whole class will get these words. Write about a thing, not a person.")

    async def keep_to_the_allowance(connection: Connection, added: list[Added]) -> None:
        now = await running_here(caller, connection)
        if now is None or (now.run, now.page) != (running.run, running.page):
            raise UserError("The class has moved on, so that was not added.")
        so_far = await _sentences(connection, caller, running)
        left = running.step.words - _words_used(so_far, caller.user, team)
        if words > left:
            who = "you have" if team is None else "your team has"
            raise UserError(f"That is {plural(words, 'word')}, and {who} {left} left: {text}")
        [source] = [each.source for each in added if each.source]
        await sources.set_weight(connection, source, 0)  # until a step calls for it
        await lessons.add_sentence(connection, source, running.page.step, team, words)

    await add_sources(caller, [Material.typed(text, _TITLE)], keep_to_the_allowance)
    await respond(caller, running, result=0)


async def take_back(caller: Caller, source: int) -> frozenset[int]:
    """A student's own sentence, or anybody's for a teacher. Returns what was taken down."""
    channel = caller.place.channel
    async with caller.services.models.transaction() as connection:
        written = await lessons.read_sentences(connection, channel)
        allowed = {
            each.source for each in written if caller.is_teacher or each.owner == caller.user
        }
        rows = await sources.list_sources(connection, channel)
        removal = await withdraw(connection, [r for r in rows if r.id in allowed & {source}], ())
    await take_down(caller.services, removal.taken_down)
    return frozenset(removal.taken_down)


async def _sentences(connection: Connection, caller: Caller, running: Running) -> list[Sentence]:
    written = await lessons.read_sentences(connection, caller.place.channel)
    return [each for each in written if each.step == running.page.step]


def _words_used(sentences: list[Sentence], student: int | None, team: int | None) -> int:
    if team is None:
        return sum(each.words for each in sentences if each.owner == student)
    return sum(each.words for each in sentences if each.team == team)
