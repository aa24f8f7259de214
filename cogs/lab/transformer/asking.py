"""/lab transformer: a real one beside the channel's trigram. It never goes on by itself."""

from dataclasses import dataclass, field, replace

from bot.core import Caller, check_message, load, save, with_model
from bot.core.care import danger_in
from bot.core.predicting import Prediction, predict
from bot.core.rules import channel_mask
from bot.core.transformer import with_transformer
from bot.errors import UntrainedError, UserError
from bot.ngram import Model
from bot.ngram.tables import Tables
from bot.safety.masking import BLOCK
from bot.steering.options import Options, check_length
from bot.steering.temperature import REHEAT
from bot.steering.typed import typed_words
from bot.store import rules
from bot.text import well_formed
from bot.transformer.worker import MOST_TOKENS, Reading, Windows, look_back, read_text

_DEFAULT_PROMPT = "Sam bought a bike. Now he rides his"


@dataclass(frozen=True)
class Asking:
    text: str
    temperature: float
    offered: list[str] = field(default_factory=list)
    picked: list[str] = field(default_factory=list)  # the tokens that were added from the menu


@dataclass(frozen=True)
class SideBySide:
    name: str
    text: str
    temperature: float
    reading: Reading
    hidden: set[str]  # the candidates that would make the text unfit to show
    trigram: Prediction | None  # an untrained channel has none
    trigram_rows: int
    windows: Windows | None
    is_open: bool | None  # to students; None if the caller could not change that
    can_take_back: bool
    record: int | None = None

    @property
    def is_full(self) -> bool:
        return len(self.reading.tokens) >= MOST_TOKENS - 1

    @property
    def offered(self) -> dict[str, float]:
        """Only whole letters can be added, and only while there is room."""
        fit = {t: chance for t, chance in self.reading.candidates if t not in self.hidden}
        return {t: fit[t] for t in fit if t and "\ufffd" not in t and not self.is_full}


async def ask_transformer(
    caller: Caller, prompt: str, temperature: float, page: str = ""
) -> SideBySide:
    check_length("prompt", prompt)
    text = " ".join(well_formed(prompt).split()) or _DEFAULT_PROMPT
    return await _ask(caller, Asking(text, temperature), page, [])


async def ask_again(caller: Caller, record: int, change: str) -> SideBySide:
    """`change` is a page, "colder", "hotter", "back", or the place of a token to go on with."""
    asked, stored = await load(caller, record, Asking)
    if change.isdigit():
        token = asked.offered[int(change)]
        asked = replace(asked, text=asked.text + token, picked=[*asked.picked, token])
    elif change == "back" and asked.picked:
        *picked, last = asked.picked
        asked = replace(asked, text=asked.text.removesuffix(last), picked=picked)
    elif reheat := REHEAT.get(change):
        asked = replace(asked, temperature=reheat(asked.temperature))
    return await _ask(caller, asked, change, stored.typists)


async def _ask(caller: Caller, asked: Asking, page: str, typists: list[int]) -> SideBySide:
    services, settings, text = caller.services, caller.services.settings, asked.text
    is_open = (await rules.read_rules(services.models.reader, caller.place)).transformer
    if caller.user and caller.place.server is None:
        raise UserError(
            "This lab's model was trained on the web, so it is only for a class's channel."
        )
    if not (is_open or caller.is_teacher):
        raise UserError("A teacher must open this lab first, by running /lab transformer here.")
    await services.listening.prepare(caller.progress)
    await check_message(caller, text)
    try:
        trigram, rows = await with_model(caller, "", _trigram, asked, page == "sizes")
    except UntrainedError:
        trigram, rows = None, 0
    reading, windows = await with_transformer(caller, read_text, text, asked.temperature), None
    if page in ("window", "attention"):
        windows = await with_transformer(caller, look_back, text)
    mask = await channel_mask(caller)

    def is_unfit(token: str) -> bool:
        is_masked = BLOCK in mask.text(text + token)[len(text) :]
        return is_masked or bool(danger_in(services.listening.listener, [text + token]))

    def unfit_tokens() -> set[str]:
        return {token for token, _ in reading.candidates if is_unfit(token)}

    hidden = await services.workers.listening(caller.user, unfit_tokens)
    can_open = is_open if caller.is_teacher and caller.user else None
    name = settings.transformer.rpartition("/")[2]
    both = SideBySide(
        name,
        text,
        asked.temperature,
        reading,
        hidden,
        trigram,
        rows,
        windows,
        can_open,
        bool(asked.picked),
    )
    record = await save(
        caller, replace(asked, offered=[*both.offered]), prompt=text, typists=typists
    )
    return replace(both, record=record)


def _trigram(model: Model, asked: Asking, with_size: bool) -> tuple[Prediction, int]:
    prediction = predict(
        model, Options(temperature=asked.temperature), typed_words(model, asked.text)
    )
    return prediction, len(Tables(model).without_start(3)) if with_size else 0
