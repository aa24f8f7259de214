"""The guided tour, on a scratch model. Its buttons carry the page, temperature and seed."""

from dataclasses import dataclass, replace

from bot.core import Caller, Page
from bot.core.predicting import Prediction, predict
from bot.core.scratch import scratch_model
from bot.core.writing import Writing, seed_or_new, write_explained
from bot.steering.options import Options
from bot.steering.temperature import temperature_name
from bot.text import write
from bot.ui import Button, Card, Pen, page_buttons, plural
from bot.ui.chart import prediction_chart
from bot.ui.step import temperature_line
from bot.ui.why import word_line

_PAGES = 5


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
        title, picture = "Counts become chances", prediction_chart(pen, examples.prediction)
        lines = ["Check your tally against the counts.", temperature_line(writing.options)]
        buttons = [
            Button(name.title(), "tour", (1, name, seed), enabled=name != heat)
            for name in ("cold", "normal", "hot")
        ]
    elif page.number == 2:
        title = "Roll, and repeat"
        lines = ["It looks at the last two words, rolls for the next, and goes on.", "", sentence]
        lines.append(
            pen.small(f"It took {plural(writing.tries, 'try', 'tries')} to get 5 to 15 words.")
        )
        buttons = [Button("Again", "tour", (2, heat))]
    elif page.number == 3:
        title = "Why these words?"
        lines = [sentence, *(word_line(pen, word) for word in writing.explanation.words)]
        lines.append(pen.small("🎲 rolled · 🔒 only choice · % is the chance that the word had"))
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
