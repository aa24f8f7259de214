"""/model, and its buttons."""

from typing import Literal

from discord.app_commands import Range
from discord.ext import commands

from bot.chat import (
    Asker,
    Audience,
    ModelName,
    Name,
    Visit,
    action,
    slash,
)
from bot.core import removing, with_model
from bot.core.sources import list_sources
from bot.errors import UntrainedError
from bot.ngram import ORDERS
from bot.ui import Card
from bot.ui.notices import removed_card
from cogs.model.export import export_attachments, export_card
from cogs.model.sources import sources_card
from cogs.model.statistics import estimate_card, statistics, statistics_card
from cogs.model.table_cards import table_card, window_card
from cogs.model.tables import TableView, show_table, turn_page


class Model(commands.GroupCog, group_name="model", description="Look inside this channel's model"):
    @slash("How big the tables are, and how empty")
    async def show(self, asker: Asker, source: Name = "") -> Card:
        return statistics_card(asker.pen, await with_model(asker.caller, source, statistics))

    @slash(
        "The counts, as on paper",
        form="table (the default), buckets, or the bigram grid",
        word="Show only the rows with this word",
        starts="Also show the rows that count how sentences open",
        page="The page to begin at",
    )
    async def table(
        self,
        asker: Asker,
        form: Literal["table", "buckets", "grid"] = "table",
        model: ModelName = "trigram",
        word: str = "",
        source: Name = "",
        starts: bool = False,
        page: Range[int, 1] = 1,
    ) -> Card:
        view = TableView(form, ORDERS[model], word, source, starts)
        return table_card(asker.pen, await show_table(asker.caller, view, page - 1))

    @slash("Who added what")
    async def sources(self, asker: Asker) -> Card:
        return await sources_page(asker, 0)

    @slash(
        "Take a source out of the model",
        Audience.EVERYONE,
        source="One of your sources. A teacher can remove anyone's",
    )
    async def remove(self, asker: Asker, source: Name) -> Card:
        return removed_card(asker.pen, await removing.remove(asker.caller, source))

    @slash(
        "Download the tables",
        format="csv for a spreadsheet (the default), or arpa for other toolkits",
    )
    async def export(
        self, visit: Visit, format: Literal["csv", "arpa"] = "csv", source: Name = ""
    ) -> Card:
        return await export(visit, format, source)


@action("unseen-sum", Audience.SENDER)
async def how_we_know(visit: Visit, pairs: str, triples: str) -> Card:
    return estimate_card(visit.pen, pairs, triples)


@action("table")
@action("table-form")
async def table_page(visit: Visit, record: int, form: str, page: int = 0) -> Card:
    return table_card(visit.pen, await turn_page(visit.caller, record, form, page))


@action("window")
async def slide_window(visit: Visit, record: int, number: int, form: str = "table") -> Card:
    return window_card(visit.pen, await turn_page(visit.caller, record, form, 0), number)


@action("sources")
async def sources_page(asker: Asker, page: int) -> Card:
    rows = await list_sources(asker.caller)
    if not rows and asker.pen.has_buttons:  # the error has buttons that train it
        raise UntrainedError
    return sources_card(asker.pen, rows, page)


@action("undo", Audience.IN_PLACE)
async def undo(visit: Visit, start: int, stop: int) -> Card:
    return removed_card(visit.pen, await removing.undo(visit.caller, range(start, stop)))


@action("export", Audience.LOOK_UP)
async def export(visit: Visit, form: str, source: str) -> Card:
    mask, limit = visit.pen.mask, visit.interaction.filesize_limit
    files, source = await export_attachments(visit.caller, form, source, mask, limit)
    return export_card(visit.pen, form, files, source)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Model())
