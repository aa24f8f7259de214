"""/lab beam"""

from bot.labs.beam import LONGEST, Path, Search
from bot.ui import Card, Pen, Picture, fraction, plural

_FIRST_STEPS, _KEPT_DRAWN, _WORDS_DRAWN = 2, 2, 14


def beam_card(pen: Pen, greedy: Search, beam: Search) -> Card:
    lines = []
    for name, best in (("Greedy", greedy.best), (f"Beam of {beam.width}", beam.best)):
        unfinished = "" if best.is_finished else f", and still unfinished after {LONGEST} tokens"
        chance = pen.small(f"Chance: {fraction(best.probability)}{unfinished}")
        lines += [pen.bold(name), pen.quote(pen.text(best.text, 600)), chance]
    if beam.width == 1:
        outcome = "A beam of 1 is the same as greedy. Try a wider one."
    elif not beam.best.is_finished:
        outcome = "Here the beam did not reach a full stop. Try a wider one."
    elif not greedy.best.is_finished:
        outcome = "Here greedy never reached a full stop, and the beam did."
    elif beam.best.probability > greedy.best.probability:
        outcome = "Here it found a likelier sentence, behind a word that did not look best."
    elif beam.best.probability == greedy.best.probability:
        outcome = "Here both did equally well. Try a wider beam, or another prompt."
    else:
        outcome = (
            "Here it pruned the greedy path too early, and did worse: a beam promises nothing."
        )
    lines += [
        "",
        pen.bold("What to notice"),
        "Greedy takes the likeliest word each time. A beam keeps several paths alive.",
        outcome,
    ]
    return Card("Beam search", lines, picture=_paths(pen, beam))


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
        steps.append({"title": f"Step {number}: {plural(len(kept), 'path')} kept", "paths": rows})
    alt = f"The paths that a beam kept and pruned. The best: {pen.plain(search.best.text, 300)}"
    return Picture("paths", {"title": f"A beam of {search.width}", "steps": steps}, alt)


def _row(pen: Pen, path: Path, state: str) -> dict[str, str]:
    words = ["…"] * (len(path.words) > _WORDS_DRAWN) + pen.labels(path.words)[-_WORDS_DRAWN:]
    return {"text": " ".join(words), "chance": fraction(path.probability), "state": state}
