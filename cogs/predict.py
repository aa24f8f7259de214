"""/predict"""

from discord import app_commands
from discord.ext import commands

from bot.chat import Name, Visit, action, described, handled
from bot.chat.options import AnyModelName
from bot.steering.temperature import colder, hotter
from bot.ui import Card
from bot.ui.prediction import prediction_card
from bot.usecases.generate import parse_options
from bot.usecases.predict import pick_word, reheat_chart, start_predicting, take_back_word


class Predict(commands.Cog):
    @described(context="The words so far. Leave it out to see how sentences open")
    @app_commands.command(description="Chart what can come next, and build a sentence by hand")
    @handled
    async def predict(
        self,
        visit: Visit,
        context: str = "",
        model: AnyModelName = "trigram",
        temperature: Name = "normal",
        strategy: Name = "",
        source: Name = "",
    ) -> Card:
        await visit.look_up()
        options = parse_options(context, model, temperature, strategy)
        return prediction_card(visit.pen, await start_predicting(visit.caller, options, source))


@action("predict-heat", browses=True)
async def reheat(visit: Visit, record: int, direction: str) -> Card:
    change = hotter if direction == "hotter" else colder
    return prediction_card(visit.pen, await reheat_chart(visit.caller, record, change))


@action("predict-pick", browses=True)
async def pick(visit: Visit, record: int, place: int) -> Card:
    return prediction_card(visit.pen, await pick_word(visit.caller, record, place))


@action("predict-back", browses=True)
async def take_back(visit: Visit, record: int) -> Card:
    return prediction_card(visit.pen, await take_back_word(visit.caller, record))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Predict())
