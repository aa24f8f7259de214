"""The two walks of a reply: an answer of the right kind, and a remark from the sources."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from cachebox import TTLCache

from bot.core.writing import Writing, explained, with_copies, with_quotes
from bot.errors import UserError
from bot.ngram import Model, Run, Stop
from bot.safety.distress import speaks_of_self_harm
from bot.safety.listener import Listener
from bot.safety.masking import Mask
from bot.steering.options import Options
from bot.store.models import Channel
from bot.text import write
from bot.text.blank import fill
from bot.text.kinds import BLANK
from cogs.reply.answer import MODEL, answers_to, joins_at_a_pause, walk_an_answer
from cogs.reply.kept_speech import Speech, speech_model
from cogs.reply.reading import Reading
from cogs.reply.remark import ranked_remarks

_MOST_TRIES = 200  # at an answer that is whole, and that the channel has not heard lately
_MOST_JUDGED = 4  # remarks, since judging what is fit to say is slow
_MOST_REPEATS = 3  # of one remark, lately


@dataclass(frozen=True)
class Writer:
    reading: Reading
    temperature: float
    seed: int
    mask: Mask
    listener: Listener
    channel: str
    heard_lately: (
        TTLCache[int, int] | dict[int, int]
    )  # how often each line has been said, by its hash

    @cached_property
    def dice(self) -> Random:
        return Random(self.seed)

    def answer(self) -> Writing:
        kind = self.reading.kind
        model = answers_to(kind, bool(self.reading.subjects))
        walks = (
            walk_an_answer(model, kind, self.temperature, self.dice) for _ in range(_MOST_TRIES)
        )
        whole = (
            run for run in walks if self._is_whole(model, run) and self._has_no_unfit_word(run)
        )
        writing = self._say(model, _freshest(whole, self._times_heard))
        # The bundled answers are no source of the channel's.
        return replace(writing, sources=frozenset(), quoted=frozenset())

    def remark(
        self, speech: dict[int, Speech], is_against: bool, channel: Channel
    ) -> Writing | None:
        model = speech_model(channel, speech)
        if not model.sources:
            return None
        subject = self.reading.subjects[-1]
        ranked = ranked_remarks(model, subject, is_against, self.temperature, self.dice)
        unworn = [run for run in ranked if self._times_heard(run) < _MOST_REPEATS]
        freshest = sorted(unworn, key=self._times_heard)[:_MOST_JUDGED]
        return next((self._say(model, run) for run in freshest if self._is_fit(run)), None)

    def _times_heard(self, run: Run) -> int:
        return self.heard_lately.get(hash((self.channel, run.text)), 0)

    def _is_whole(self, model: Model, run: Run) -> bool:
        has_its_blank = run.spellings.count(BLANK) == len(self.reading.subjects[:1])
        has_ended = run.stop is Stop.END
        return has_ended and has_its_blank and joins_at_a_pause(model, self.reading.kind, run)

    def _has_no_unfit_word(self, run: Run) -> bool:
        text = write(fill(run.spellings, self.reading.subjects))
        return self.mask.text(text) == text and not speaks_of_self_harm(text)

    def _is_fit(self, run: Run) -> bool:
        about_anything = write(fill(run.spellings, ["it"]))
        return self._has_no_unfit_word(run) and self.listener.is_fit_to_say(about_anything)

    def _say(self, model: Model, run: Run) -> Writing:
        self.heard_lately[hash((self.channel, run.text))] = self._times_heard(run) + 1
        options = Options("".join(self.reading.subjects[:1]), MODEL, self.temperature)
        writing = with_copies(model, explained(model, run, options, self.seed))
        return with_quotes(model, writing, range(len(run.steps)))


def _freshest(runs: Iterable[Run], times_heard: Callable[[Run], int]) -> Run:
    heard = []
    for run in runs:
        if not times_heard(run):
            return run
        heard.append(run)
    if not heard:
        raise UserError("I found nothing that I may say to that. Try again.")
    return min(heard, key=times_heard)
