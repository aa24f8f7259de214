"""The tour's examples. They come from a scratch model, whatever the channel has learnt."""

from dataclasses import dataclass

from bot.steering.options import Options
from bot.text import write
from bot.usecases.common import Caller
from bot.usecases.generate import Writing, seed_or_new, write_explained
from bot.usecases.predict import Prediction, predict
from bot.usecases.scratch import scratch_model


@dataclass(frozen=True)
class Examples:
    story: str
    prediction: Prediction
    writing: Writing


async def tour_examples(caller: Caller, temperature: float, seed: int | None) -> Examples:
    model = await scratch_model(caller, "hungry-hen")

    def make() -> Examples:
        options = Options(temperature=temperature, strategy="short")
        story = write([model.spell(token) for token in model.sources[0].stream.read()])
        prediction = predict(model, Options("ate a", temperature=temperature))
        return Examples(story, prediction, write_explained(model, options, seed_or_new(seed)))

    return await caller.services.workers.for_user(caller.user, make, quick=True)
