"""How full a table is."""

from dataclasses import dataclass

from bot.ngram.tables import Tables


@dataclass(frozen=True)
class TableSize:
    """Of a table as it is on paper, without the <s> rows."""

    rows: int
    possible: int
    contexts: int
    forced: int  # contexts with only one choice


def table_size(tables: Tables, order: int) -> TableSize:
    choices = tables.buckets(order).counts
    possible = (len(tables.words) - 1) ** order
    return TableSize(int(choices.sum()), possible, len(choices), int((choices == 1).sum()))
