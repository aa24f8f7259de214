"""/model"""

from dataclasses import replace
from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.chat.actions import action, run_command
from bot.chat.blanking import blank_cards
from bot.chat.options import ModelName, described
from bot.chat.visit import Visit, attended
from bot.chat.which_source import Postponed
from bot.errors import UntrainedError
from bot.ngram.options import ORDERS
from bot.ngram.statistics import statistics
from bot.ui.card import Card
from bot.ui.control import removed_card, sources_card
from bot.ui.export import export_card
from bot.ui.statistics import statistics_card
from bot.ui.tables import TableView, table_card, window_card
from bot.usecases import removing, sources
from bot.usecases.export import export_within
from bot.usecases.finding import find_model, pinned
from bot.usecases.saving import load, save


class Model(commands.GroupCog, group_name="model", description="Look inside this channel's model"):
    @described()
    @app_commands.command(description="How big the tables are, and how empty")
    @attended
    async def show(self, visit: Visit, source: str = "") -> Card:
        caller = visit.caller
        return statistics_card(
            visit.pen, await caller.think(statistics, await find_model(caller, source))
        )

    @described(
        form="table (the default), buckets, or the bigram grid",
        word="Show only the rows with this word",
        starts="Also show the rows that count how sentences open",
        page="The page to begin at",
    )
    @app_commands.command(description="The counts, as on paper")
    @attended
    async def table(
        self,
        visit: Visit,
        form: Literal["table", "buckets", "grid"] = "table",
        model: ModelName = "trigram",
        word: str = "",
        source: str = "",
        starts: bool = False,
        page: app_commands.Range[int, 1] = 1,
    ) -> Card:
        caller = visit.caller
        shown = await find_model(caller, source)
        view = TableView(form, ORDERS[model], word, pinned(shown, source), starts)
        return await caller.think(
            table_card, visit.pen, shown, view, page - 1, await save(caller, view)
        )

    @app_commands.command(description="Who added what")
    @attended
    async def sources(self, visit: Visit) -> Card:
        return await list_sources(visit, 0)

    @described(source="One of your sources. A teacher can remove anyone's")
    @app_commands.command(description="Take a source out of the model")
    @attended
    async def remove(self, visit: Visit, source: str) -> None:
        await visit.send(removed_card(visit.pen, await removing.remove(visit.caller, source)))
        await blank_cards(visit.client)

    @described(format="csv for a spreadsheet (the default), or arpa for other toolkits")
    @app_commands.command(description="Download the tables")
    @attended
    async def export(
        self, visit: Visit, format: Literal["csv", "arpa"] = "csv", source: str = ""
    ) -> Card:
        return await export(visit, format, source)


@action("table", browses=True)
async def turn_page(visit: Visit, record: int, form: str, page: int) -> Card:
    caller = visit.caller
    view = replace(await load(caller, record, TableView), form=form)
    return await caller.think(
        table_card, visit.pen, await find_model(caller, view.source), view, page, record
    )


@action("table-form", browses=True)
async def change_form(visit: Visit, record: int, form: str) -> Card:
    return await turn_page(visit, record, form, 0)


@action("window", browses=True)
async def slide_window(visit: Visit, record: int, number: int) -> Card:
    view = await load(visit.caller, record, TableView)
    return window_card(
        visit.pen, await find_model(visit.caller, view.source), view.order, number, record
    )


@action("sources", browses=True)
async def list_sources(visit: Visit, page: int) -> Card:
    if rows := await sources.list_sources(visit.caller):
        return sources_card(visit.pen, rows, page)
    raise UntrainedError


@action("undo", updates=True)
async def undo(visit: Visit, start: int, stop: int) -> None:
    await visit.send(removed_card(visit.pen, await removing.undo(visit.caller, range(start, stop))))
    await blank_cards(visit.client, already_replaced=visit.interaction.message)


@action("which")
async def which_source(visit: Visit, record: int, source: str) -> Card | None:
    postponed = await load(visit.caller, record, Postponed)
    return await run_command(visit, postponed.command, **postponed.options, source=source)


@action("export")
async def export(visit: Visit, form: str, source: str) -> Card:
    caller, limit = visit.caller, visit.interaction.filesize_limit
    model = await find_model(caller, source)
    number = model.sources[0].id if source else 0
    files = await caller.think(
        export_within, model, form, visit.pen.mask, limit, caller.place.channel
    )
    return export_card(visit.pen, form, files, number)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Model())
