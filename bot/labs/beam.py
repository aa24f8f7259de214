"""Beam search: keep the likeliest few paths at each step. A width of 1 is the greedy choice.

>>> from bot.ngram.counting import model_of
>>> model = model_of("We go home. We go out. We go away. We stay here. We stay here.")
>>> best = beam_search(model, Options(prompt="we", order=2), width=2).best
>>> best.text, str(best.probability)
('We stay here.', '2/5')
"""

from dataclasses import dataclass
from fractions import Fraction

from bot.errors import UserError
from bot.ngram import Model, Ngram, Predictor, Step
from bot.steering.generate import history_after, predictor_for, prompt_steps, spell_steps
from bot.steering.options import Options
from bot.text import ends_sentence, write

WIDEST, LONGEST = 20, 40


@dataclass(frozen=True, eq=False)
class Path:
    words: tuple[str, ...]
    history: Ngram
    probability: Fraction  # exact, so that a tie is a tie
    parent: "Path | None" = None

    @property
    def is_finished(self) -> bool:
        return self.parent is not None and ends_sentence(self.history[-1])

    @property
    def text(self) -> str:
        return write(self.words)


@dataclass(frozen=True)
class Search:
    width: int
    root: Path
    levels: list[list[Path]]  # each step's candidates, best first; those past `width` were pruned
    best: Path


def beam_search(model: Model, options: Options, width: int) -> Search:
    if not 1 <= width <= WIDEST:
        raise UserError(f"A beam's width is from 1 to {WIDEST}.")
    predictor, prompt = predictor_for(model, options), prompt_steps(model, options.prompt)
    root = Path(tuple(spell_steps(model, prompt)), history_after(prompt), Fraction(1))
    beam, levels = [root], list[list[Path]]()
    # Paths only get less likely as they grow, so nothing can pass a finished one in first place.
    while not beam[0].is_finished and len(levels) < LONGEST:
        # Two more than could be kept, so that there is some pruning to show.
        candidates = [
            longer for path in beam for longer in _extend(model, predictor, path, width + 2)
        ]
        candidates.sort(key=lambda path: path.probability, reverse=True)
        levels.append(candidates)
        beam = candidates[:width]
    return Search(width, root, levels, next((path for path in beam if path.is_finished), beam[0]))


def _extend(model: Model, predictor: Predictor, path: Path, most: int) -> list[Path]:
    if path.is_finished:
        return [path]  # it keeps its place, and its score
    choices = next(predictor.choices(path.history))
    row = choices.row
    return [
        Path(
            (*path.words, model.spell(token)),
            Step(path.history, token, choices).next_history,
            path.probability * Fraction(count, row.total),
            path,
        )
        for token, count in zip(row.tokens[:most], row.counts, strict=False)
    ]
