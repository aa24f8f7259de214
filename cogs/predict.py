"""/predict"""

from dataclasses import dataclass, replace

from discord import app_commands
from discord.ext import commands

from bot.chat.actions import action
from bot.chat.options import ModelName, described
from bot.chat.visit import Visit, attended
from bot.errors import UserError
from bot.ngram.options import Options
from bot.ngram.temperature import colder, hotter
from bot.store.records import checksum
from bot.ui.card import Card
from bot.ui.prediction import IN_MENU, prediction_card
from bot.usecases.finding import find_model, pinned
from bot.usecases.generate import parse_options
from bot.usecases.predict import predict
from bot.usecases.saving import load, save


@dataclass(frozen=True)
class Building:
    """A sentence being built by hand. It is kept in tokens, since ‹end› cannot be typed."""

    options: Options
    source: str
    words: list[str]
    offered: list[int]  # checksums, so that a chart holds no source's words and outlives them


class Predict(commands.Cog):
    @described(context="The words so far. Leave it out to see how sentences open")
    @app_commands.command(description="Chart what can come next, and build a sentence by hand")
    @attended
    async def predict(
        self,
        visit: Visit,
        context: str = "",
        model: ModelName = "trigram",
        temperature: str = "normal",
        strategy: str = "",
        source: str = "",
    ) -> Card:
        return await _card(
            visit, parse_options(context, model, temperature, strategy), source, None
        )


@action("predict-heat", browses=True)
async def reheat(visit: Visit, record: int, direction: str) -> Card:
    state = await load(visit.caller, record, Building)
    temperature = (hotter if direction == "hotter" else colder)(state.options.temperature)
    return await _card(
        visit, replace(state.options, temperature=temperature), state.source, state.words
    )


@action("predict-pick", browses=True)
async def pick(visit: Visit, record: int, place: int) -> Card:
    state = await load(visit.caller, record, Building)
    caller = visit.caller
    model = await find_model(caller, state.source)
    before = await caller.think(predict, model, state.options, state.words)
    tokens = (each.token for each in before.candidates[: 4 * IN_MENU] if not each.struck)
    token = next((each for each in tokens if checksum(each) == state.offered[place]), None)
    if token is None:
        raise UserError("The model has changed, and that word is no longer a choice here.")
    caller.sources += model.witnesses([(*before.context, token)])
    return await _card(visit, state.options, state.source, [*state.words, token])


@action("predict-back", browses=True)
async def take_back(visit: Visit, record: int) -> Card:
    state = await load(visit.caller, record, Building)
    return await _card(visit, state.options, state.source, state.words[:-1])


async def _card(visit: Visit, options: Options, source: str, words: list[str] | None) -> Card:
    caller = visit.caller
    model = await find_model(caller, source)
    prediction = await caller.think(predict, model, options, words)
    offered = [checksum(each.token) for each in prediction.candidates[:IN_MENU]]
    state = Building(options, pinned(model, source), prediction.words, offered)
    record = await save(caller, state, caller.sources, prompt=options.prompt)
    return prediction_card(visit.pen, prediction, record)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Predict())
