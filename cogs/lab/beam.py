"""Beam search: keep the likeliest few paths at each step. A width of 1 is the greedy choice.

>>> from bot.ngram.counting import model_of
>>> model = model_of("We go home. We go out. We go away. We stay here. We stay here.")
>>> best = beam_search(model, Options(prompt="we", model="bigram"), width=2).best
>>> best.text, str(best.probability)
('We stay here.', '2/5')
"""

from dataclasses import dataclass
from fractions import Fraction

from discord.app_commands import Range

from bot.chat import Asker, ModelName, Name, slash
from bot.core import with_model
from bot.core.writing import parse_options
from bot.ngram import Model, Ngram, Predictor, Step
from bot.steering.generate import history_after, predictor_for, prompt_steps, spell_steps
from bot.steering.options import Options
from bot.text import ends_sentence, write
from bot.ui import Card, Pen, Picture, one_in, plural

WIDEST, LONGEST = 20, 40
_FIRST_STEPS, _KEPT_DRAWN, _WORDS_DRAWN = 2, 2, 14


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
    levels: list[list[Path]]  # each step's candidates, best first; those past `width` were pruned
    best: Path


def beam_search(model: Model, options: Options, width: int) -> Search:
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
    return Search(width, levels, next((path for path in beam if path.is_finished), beam[0]))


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


def beam_card(pen: Pen, greedy: Search, beam: Search) -> Card:
    lines = ["Two ways to look for the likeliest sentence, with no dice.", ""]
    ways = {
        "Greedy: take the likeliest word each time": greedy.best,
        f"Beam: keep the likeliest {plural(beam.width, 'path')} going": beam.best,
    }
    for name, best in ways.items():
        unfinished = "" if best.is_finished else f", and still unfinished after {LONGEST} tokens"
        chance = pen.small(f"Chance: {one_in(best.probability)}{unfinished}")
        lines += [pen.bold(name), pen.quote(pen.text(best.text, 600)), chance]
    if beam.width == 1:
        outcome = "A beam of 1 is the same as greedy. Try a wider one."
    elif not beam.best.is_finished:
        outcome = "Here the beam did not reach a full stop. Try a wider one."
    elif not greedy.best.is_finished:
        outcome = "Here greedy never reached a full stop, and the beam did."
    elif beam.best.probability > greedy.best.probability:
        outcome = "The beam found a likelier sentence, by keeping a path that had fallen behind."
    elif beam.best.probability == greedy.best.probability:
        outcome = "Here both did equally well. Try a wider beam, or another prompt."
    else:
        outcome = (
            "The beam dropped the greedy path too early, and did worse: a beam promises nothing."
        )
    lines += [
        "",
        pen.bold("What to notice"),
        outcome,
    ]
    data = _as_data(beam.best) | {"greedy": _as_data(greedy.best)}
    return Card("Beam search", lines, picture=_paths(pen, beam), data=data)


def _as_data(path: Path) -> dict[str, object]:
    return {"text": path.text, "probability": float(path.probability), "finished": path.is_finished}


def _paths(pen: Pen, search: Search) -> Picture:
    """The first steps and the last. Each shows its leaders, the winner's path and one pruned."""
    winners, path = {search.best}, search.best
    while path.parent:
        winners.add(path := path.parent)
    steps = []
    for number, level in enumerate(search.levels, 1):
        if number > _FIRST_STEPS and number < len(search.levels):
            continue
        kept = level[: search.width]
        drawn = [each for at, each in enumerate(kept) if at < _KEPT_DRAWN or each in winners]
        rows = [_row(pen, each, "best" if each in winners else "kept") for each in drawn]
        rows += [_row(pen, each, "pruned") for each in level[search.width :][:1]]
        shown = "" if len(drawn) == len(kept) else f" ({len(drawn)} shown)"
        title = f"Step {number}: {plural(len(kept), 'path')} kept{shown}"
        steps.append({"title": title, "paths": rows})
    alt = f"The paths that a beam kept and pruned. The best: {pen.plain(search.best.text, 300)}"
    return Picture("paths", {"title": f"A beam of {search.width}", "steps": steps}, alt)


def _row(pen: Pen, path: Path, state: str) -> dict[str, str]:
    words = ["…"] * (len(path.words) > _WORDS_DRAWN) + pen.labels(path.words)[-_WORDS_DRAWN:]
    return {"text": " ".join(words), "chance": one_in(path.probability), "state": state}


@slash("Look ahead for the likeliest sentence", width="How many paths to keep at each step")
async def beam(
    asker: Asker,
    prompt: str = "",
    width: Range[int, 1, WIDEST] = 5,
    model: ModelName = "trigram",
    source: Name = "",
) -> Card:
    options = parse_options(prompt, model)

    def search_twice(counts: Model) -> tuple[Search, Search]:
        return beam_search(counts, options, 1), beam_search(counts, options, width)

    return beam_card(asker.pen, *await with_model(asker.caller, source, search_twice))
