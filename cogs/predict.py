"""/predict: what can come next, and a sentence that is built by hand."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from discord.ext import commands

from bot.chat import AnyModelName, Asker, Audience, Name, Visit, action, slash
from bot.core import Caller, load, pinned, save, with_model
from bot.core.predicting import (
    IN_MENU,
    Prediction,
    predict,
)
from bot.core.writing import Writing, parse_options
from bot.errors import UserError
from bot.ngram import Candidate, Model, Origin
from bot.ngram.provenance import witnesses
from bot.steering.options import Options
from bot.steering.temperature import REHEAT, chances
from bot.store.records import Record, checksum
from bot.text import ends_sentence
from bot.ui import Button, Card, Menu, Pen, heat_buttons, percent
from bot.ui.chart import ChartBar, candidate_labels, chart_bars, prediction_chart, words_before
from bot.ui.step import (
    rows_lines,
    strategy_line,
    sum_buttons,
    temperature_line,
    times,
    why_this_context,
)


@dataclass(frozen=True)
class Building:
    """A sentence being built by hand. It is kept in tokens, since ‹end› cannot be typed."""

    options: Options
    source: str
    words: list[str]
    offered: list[int]  # checksums, so that a chart holds no source's words and outlives them


async def start_predicting(caller: Caller, options: Options, source: str) -> Prediction:
    return await _chart(caller, options, source, None)


async def reheat_chart(caller: Caller, record: int, reheat: Callable[[float], float]) -> Prediction:
    state, stored = await load(caller, record, Building)
    options = replace(state.options, temperature=reheat(state.options.temperature))
    return await _chart(caller, options, state.source, state.words, stored)


async def take_back_word(caller: Caller, record: int) -> Prediction:
    state, stored = await load(caller, record, Building)
    return await _chart(caller, state.options, state.source, state.words[:-1], stored)


async def pick_word(caller: Caller, record: int, place: int) -> Prediction:
    state, stored = await load(caller, record, Building)

    def find(model: Model) -> tuple[str, set[int]]:
        before = predict(model, state.options, state.words)
        for each in before.candidates[: 4 * IN_MENU]:
            if not each.struck and checksum(each.token) == state.offered[place]:
                contexts = [before.context, *(row.context for row in before.mix)]
                return each.token, witnesses(model, [(*seen, each.token) for seen in contexts])
        raise UserError("The model has changed, and that word is no longer a choice here.")

    token, shown = await with_model(caller, state.source, find)
    stored = stored._replace(sources=[*stored.sources, *shown])
    return await _chart(caller, state.options, state.source, [*state.words, token], stored)


async def _chart(
    caller: Caller,
    options: Options,
    source: str,
    words: list[str] | None,
    earlier: Record | None = None,
) -> Prediction:
    prediction, source = await with_model(
        caller, source, lambda model: (predict(model, options, words), pinned(model, source))
    )
    offered = [checksum(each.token) for each in prediction.candidates[:IN_MENU]]
    state = Building(options, source, prediction.words, offered)
    shown, typists = (earlier.sources, earlier.typists) if earlier else ([], [])
    record = await save(caller, state, shown, prompt=options.prompt, typists=typists)
    return replace(prediction, record=record, sources=prediction.sources.union(shown))


def prediction_card(pen: Pen, prediction: Prediction) -> Card:
    pen = pen.reading(words_before(prediction))
    card = Card(
        "What comes next?",
        [*_context_lines(pen, prediction), "", *_choice_lines(pen, prediction)],
        picture=prediction_chart(pen, prediction),
        sources=prediction.sources,
        data=_as_data(prediction),
    )
    record = prediction.record
    if record is None:
        return card
    buttons = [
        *heat_buttons(prediction.options.temperature, lambda way: ("predict-heat", (record, way))),
        Button("Take back a word", "predict-back", (record,), enabled=bool(prediction.text)),
        *sum_buttons(prediction.options.temperature),
    ]
    labels = candidate_labels(pen, prediction, IN_MENU)
    picks: list[tuple[str, int | str]] = [
        (f"{label} · {percent(each.probability)}", place)
        for place, (label, each) in enumerate(zip(labels, prediction.candidates, strict=False))
        if not each.struck
    ]
    menu = Menu("Pick the next word…", "predict-pick", (record,), picks)
    return replace(card, buttons=buttons, menu=menu)


def _context_lines(pen: Pen, prediction: Prediction) -> list[str]:
    lines, so_far = [], pen.text(_last_of(prediction.text), 900)
    if prediction.words and ends_sentence(prediction.words[-1]):
        finished = pen.bold("The sentence is finished.")
        lines += [pen.quote(so_far), "", f"{finished} These words could start another."]
    elif prediction.text:
        lines += [pen.quote(so_far + " …"), ""]
    lines.append(
        why_this_context(
            pen, prediction.context, prediction.history, prediction.reason, prediction.mix
        )
    )
    if near := [pen.bold(pen.phrase([word])) for word in prediction.near_spellings]:
        lines.append(f"Did you mean {' or '.join(near)} for “{pen.phrase([prediction.unknown])}”?")
    return lines


def _choice_lines(pen: Pen, prediction: Prediction) -> list[str]:
    candidates, options, total = prediction.candidates, prediction.options, prediction.total
    lines = ["\n".join(rows_lines(pen, len(candidates), total, prediction.mix)) + "."]
    if not pen.has_buttons:  # the terminal has no chart
        bars = chart_bars(pen, prediction)
        lines += [_bar_line(pen, bar, each) for bar, each in zip(bars, candidates, strict=False)]
    if options.rule.apply:
        struck = sum(each.struck for each in candidates)
        lines.append(strategy_line(options.rule, struck, len(candidates), total))
    weighed = (
        candidates if options.rule.reads_temperature else [c for c in candidates if not c.struck]
    )
    is_even = len({round(each.plain_chance(total, prediction.mix), 12) for each in weighed}) == 1
    no_heat = "No choice is ahead of another, so temperature changes nothing here."
    lines.append(pen.small(no_heat if is_even else temperature_line(options, bool(prediction.mix))))
    lines.append(pen.small("Dice: two ten-sided ones, read as 00 to 99."))
    return lines


def _bar_line(pen: Pen, bar: ChartBar, candidate: Candidate) -> str:
    dice = f" · dice {bar.dice}" if bar.dice.rolls else ""
    if bar.is_the_rest:
        return f"{bar.label.strip('()')} ×{bar.count} · {bar.percent}{dice}"
    was = f" (was {percent(bar.plain_chance)})" if bar.is_struck else ""
    return f"{pen.bold(pen.escape(bar.label))} {times(candidate)} · {bar.percent}{was}{dice}"


def _last_of(text: str) -> str:
    return text if len(text) <= 600 else "… " + text[-600:].partition(" ")[2]


def _as_data(prediction: Prediction) -> dict[str, object]:
    return {
        "context": prediction.context,
        "reason": prediction.reason,
        "total": prediction.total,
        "candidates": [each for each in prediction.candidates if not each.struck],
        "struck": [each.token for each in prediction.candidates if each.struck],
        "near_spellings": prediction.near_spellings,
    }


class Predict(commands.Cog):
    @slash(
        "Chart what can come next, and build a sentence by hand",
        context="The words so far. Leave it out to see how sentences open",
    )
    async def predict(
        self,
        asker: Asker,
        context: str = "",
        model: AnyModelName = "trigram",
        temperature: Name = "normal",
        strategy: Name = "",
        source: Name = "",
    ) -> Card:
        options = parse_options(context, model, temperature, strategy)
        return prediction_card(asker.pen, await start_predicting(asker.caller, options, source))


@action("predict-after", Audience.LOOK_UP)
async def predict_after(visit: Visit, writing: Writing, stored: Record) -> Card:
    """A sentence's **Pick the next word** hands it on to here."""
    asked, words = writing.options, writing.explanation.words
    strategy = asked.strategy if asked.rule.apply else ""
    options = Options(asked.prompt, asked.model, asked.temperature, strategy=strategy)
    spellings = [word.spelling for word in words if word.origin is not Origin.BREAK]
    prediction = await _chart(visit.caller, options, writing.source, spellings, stored)
    return prediction_card(visit.pen, prediction)


@action("predict-heat")
async def reheat(visit: Visit, record: int, way: str) -> Card:
    return prediction_card(visit.pen, await reheat_chart(visit.caller, record, REHEAT[way]))


@action("predict-pick")
async def pick(visit: Visit, record: int, place: int) -> Card:
    return prediction_card(visit.pen, await pick_word(visit.caller, record, place))


@action("predict-back")
async def take_back(visit: Visit, record: int) -> Card:
    return prediction_card(visit.pen, await take_back_word(visit.caller, record))


@action("heat-sum", Audience.SENDER)
async def show_the_sum(visit: Visit, temperature: float) -> Card:
    counts, pen = [4, 2, 1, 1], visit.pen
    rows = zip(counts, chances(counts, 1), chances(counts, temperature), strict=True)
    table = [[str(count), percent(plain), percent(heated)] for count, plain, heated in rows]
    lines = [
        f"The temperature is {temperature:g}. Each count is raised to the power 1 ÷ "
        f"{temperature:g}, and then the results are shared out as chances. For example:",
        pen.grid([["count", "normal", "now"], *table]),
    ]
    return Card("How temperature is worked out", lines)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Predict())
