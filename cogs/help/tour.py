"""The guided tour, on a scratch model. Its buttons carry the page, temperature and seed."""

from dataclasses import dataclass, replace

from bot.core import Caller, Page
from bot.core.predicting import Prediction, predict
from bot.core.scratch import scratch_model
from bot.core.writing import Writing, seed_or_new, write_explained
from bot.steering.options import Options
from bot.steering.temperature import temperature_name
from bot.text import write
from bot.ui import Button, Card, Pen, Picture, page_buttons, plural
from bot.ui.chart import prediction_chart
from bot.ui.plots import Bar, bar_columns
from bot.ui.step import temperature_line
from bot.ui.why import word_line

_PAGES = 6


@dataclass(frozen=True)
class Examples:
    story: str
    prediction: Prediction
    writing: Writing


async def tour_examples(caller: Caller, temperature: float, seed: int | None) -> Examples:
    model = await scratch_model("hungry-hen")

    def make() -> Examples:
        options = Options(temperature=temperature, strategy="short")
        story = write([model.spell(token) for token in model.sources[0].stream.read()])
        prediction = predict(model, Options("ate a", temperature=temperature))
        return Examples(story, prediction, write_explained(model, options, seed_or_new(seed)))

    return await caller.services.workers.for_user(caller.user, make, quick=True)


def tour_card(pen: Pen, number: int, examples: Examples) -> Card:
    page, writing = Page.of(_PAGES, 1, number), examples.writing
    heat, seed = temperature_name(writing.options.temperature), writing.seed
    sentence, picture, buttons = pen.quote(pen.text(writing.explanation.text, 300)), None, []
    if page.number == 0:
        title = "Count by hand"
        lines = ["A language model guesses the next word. Prattle learns to by counting.", ""]
        lines += [pen.quote(examples.story), "Find each **ate a**. Tally the words that come next."]
    elif page.number == 1:
        title, picture = "Counts become chances", _chances(examples.prediction)
        lines = ["Check your tally. A word's chance is its count over the total."]
    elif page.number == 2:
        title, picture = "Roll, and repeat", prediction_chart(pen, examples.prediction)
        lines = [
            "To pick a word, roll two ten-sided dice, and read them as 00 to 99. Each word owns "
            "its fair share of the rolls.",
            "Here a roll of 62 would give “worm”. Doing that for every word wrote this:",
            sentence,
            pen.small(f"It took {plural(writing.tries, 'try', 'tries')} to get 5 to 15 words."),
        ]
        buttons = [Button("Again", "tour", (2, heat))]
    elif page.number == 3:
        title = "Why these words?"
        lines = [sentence, *(word_line(pen, word) for word in writing.explanation.words)]
        lines.append(pen.small("🎲 rolled · 🔒 only choice · % is the chance that the word had"))
    elif page.number == 4:
        title, picture = "Playing safe, or taking risks", _chances(examples.prediction)
        lines = ["**Temperature** is a dial for the chances. Press Cold and Hot.", ""]
        lines.append(temperature_line(writing.options))
        buttons = [
            Button(name.title(), "tour", (4, name, seed), enabled=name != heat)
            for name in ("cold", "normal", "hot")
        ]
    else:
        title = "Your turn"
        lines = ["The tour had a model of its own. Each channel, thread and DM has one too.", ""]
        lines.append("Use `/train` to teach this one, and then `/generate`.")
        buttons = [Button("Back to help", "help")]
    moves = [
        replace(each, arguments=(*each.arguments, "normal", seed))
        for each in page_buttons(page, "tour")
    ]
    return Card(title, [*lines, pen.small(page.label)], [*buttons, *moves], picture=picture)


def _chances(prediction: Prediction) -> Picture:
    bars = [Bar(f"{each.token} ×{each.count}", each.probability) for each in prediction.candidates]
    return bar_columns("After “ate a”", [(f"{prediction.total} counts in all", bars)])
