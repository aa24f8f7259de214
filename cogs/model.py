"""/model"""

from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.chat import ModelName, Name, Visit, action, described, handled, run_command
from bot.chat.which_source import Postponed
from bot.errors import UntrainedError
from bot.steering.options import ORDERS
from bot.ui import Card
from bot.ui.control import removed_card, sources_card
from bot.ui.export import export_card
from bot.ui.statistics import statistics_card
from bot.ui.tables import table_card, window_card
from bot.usecases import removing, sources
from bot.usecases.common import load
from bot.usecases.export import export_attachments
from bot.usecases.inspecting import TableView, describe_model, show_table, turn_page


class Model(commands.GroupCog, group_name="model", description="Look inside this channel's model"):
    @described()
    @app_commands.command(description="How big the tables are, and how empty")
    @handled
    async def show(self, visit: Visit, source: Name = "") -> Card:
        await visit.look_up()
        return statistics_card(visit.pen, await describe_model(visit.caller, source))

    @described(
        form="table (the default), buckets, or the bigram grid",
        word="Show only the rows with this word",
        starts="Also show the rows that count how sentences open",
        page="The page to begin at",
    )
    @app_commands.command(description="The counts, as on paper")
    @handled
    async def table(
        self,
        visit: Visit,
        form: Literal["table", "buckets", "grid"] = "table",
        model: ModelName = "trigram",
        word: str = "",
        source: Name = "",
        starts: bool = False,
        page: app_commands.Range[int, 1] = 1,
    ) -> Card:
        await visit.look_up()
        view = TableView(form, ORDERS[model], word, source, starts)
        return table_card(visit.pen, await show_table(visit.caller, view, page - 1))

    @app_commands.command(description="Who added what")
    @handled
    async def sources(self, visit: Visit) -> Card:
        await visit.look_up()
        return await list_sources(visit, 0)

    @described(source="One of your sources. A teacher can remove anyone's")
    @app_commands.command(description="Take a source out of the model")
    @handled
    async def remove(self, visit: Visit, source: Name) -> None:
        removal = await removing.remove(visit.caller, source)
        await visit.send(removed_card(visit.pen, removal))
        await visit.blank_cards_of(removal.taken_down)

    @described(format="csv for a spreadsheet (the default), or arpa for other toolkits")
    @app_commands.command(description="Download the tables")
    @handled
    async def export(
        self, visit: Visit, format: Literal["csv", "arpa"] = "csv", source: Name = ""
    ) -> Card:
        return await export(visit, format, source)


@action("table", browses=True)
@action("table-form", browses=True)
async def table_page(visit: Visit, record: int, form: str, page: int = 0) -> Card:
    return table_card(visit.pen, await turn_page(visit.caller, record, form, page))


@action("window", browses=True)
async def slide_window(visit: Visit, record: int, number: int, form: str = "table") -> Card:
    return window_card(visit.pen, await turn_page(visit.caller, record, form, 0), number)


@action("sources", browses=True)
async def list_sources(visit: Visit, page: int) -> Card:
    if rows := await sources.list_sources(visit.caller):
        return sources_card(visit.pen, rows, page)
    raise UntrainedError


@action("undo", updates=True)
async def undo(visit: Visit, start: int, stop: int) -> None:
    removal = await removing.undo(visit.caller, range(start, stop))
    await visit.send(removed_card(visit.pen, removal))
    await visit.blank_cards_of(removal.taken_down)


@action("which")
async def which_source(visit: Visit, record: int, source: str) -> Card | None:
    postponed, _ = await load(visit.caller, record, Postponed)
    return await run_command(visit, postponed.command, **postponed.options, source=source)


@action("export")
async def export(visit: Visit, form: str, source: str) -> Card:
    await visit.look_up()
    mask, limit = visit.pen.mask, visit.interaction.filesize_limit
    return export_card(
        visit.pen, form, *await export_attachments(visit.caller, form, source, mask, limit)
    )


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Model())
