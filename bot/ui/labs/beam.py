"""/lab beam"""

import math
from fractions import Fraction

from bot.labs.beam import LONGEST, Path, Search
from bot.text import START
from bot.ui import Card, Pen, Picture, one_in, percent

_LEVELS_DRAWN, _KEPT_DRAWN, _PRUNED_DRAWN = 9, 3, 2


def beam_card(pen: Pen, greedy: Search, beam: Search) -> Card:
    lines = []
    for name, best in (("Greedy", greedy.best), (f"Beam of {beam.width}", beam.best)):
        unfinished = "" if best.is_finished else f", and still unfinished after {LONGEST} tokens"
        chance = pen.small(f"Probability {_chance(best.probability)}{unfinished}")
        lines += [pen.bold(name), pen.quote(pen.text(best.text, 600)), chance]
    lines += ["", pen.bold("The first steps")]
    for number, level in enumerate(beam.levels[:3], 1):
        kept, pruned = level[: beam.width][:_KEPT_DRAWN], level[beam.width :][:_PRUNED_DRAWN]
        listed = [
            f"{verb} "
            + ", ".join(f"{pen.escape(_label(pen, p))} ({_chance(p.probability)})" for p in paths)
            for verb, paths in (("kept", kept), ("pruned", pruned))
            if paths
        ]
        lines.append(f"{pen.fixed(str(number))} {'; '.join(listed)}")
    if not beam.best.is_finished:
        outcome = "Here even the beam went round in circles, as likely words do. Try a wider one."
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
        "Greedy takes the likeliest word each time, while a beam keeps several paths alive. "
        f"{outcome} The likeliest text is dull, which is why chatbots roll dice instead.",
    ]
    return Card("Beam search", lines, picture=_tree(pen, beam))


def _chance(probability: Fraction) -> str:
    if probability.denominator <= 100:
        return str(probability)
    if probability >= 0.001:
        return percent(float(probability))
    return one_in(math.log10(probability.numerator) - math.log10(probability.denominator))


def _label(pen: Pen, path: Path) -> str:
    return pen.labels([word.lower() for word in path.words[-3:]] or [START], 16)[-1]


def _tree(pen: Pen, search: Search) -> Picture:
    winners, path = set(), search.best
    while path.parent:
        winners.add(path)
        path = path.parent
    above = [search.root]
    root = {"label": _label(pen, search.root), "chance": "1", "parent": 0, "state": "best"}
    levels = [[root]]
    for level in search.levels[:_LEVELS_DRAWN]:
        # A finished path hangs from itself, one level up.
        parents = {path: path if path in above else path.parent for path in level}
        kept = [path for path in level[: search.width] if parents[path] in above]
        kept = sorted(kept, key=lambda path: path not in winners)[:_KEPT_DRAWN]
        pruned = [path for path in level[search.width :] if parents[path] in above][:_PRUNED_DRAWN]
        places = {path: above.index(parents[path] or path) for path in kept + pruned}
        drawn = sorted(places, key=lambda path: (places[path], -path.probability))
        levels.append([
            {
                "label": "(finished)" if path in above else _label(pen, path),
                "chance": _chance(path.probability),
                "parent": places[path],
                "state": "best" if path in winners else "kept" if path in kept else "pruned",
            }
            for path in drawn
        ])  # fmt: skip
        above = drawn
    data = {
        "title": f"A beam of {search.width}",
        "levels": levels,
        "is_cut": len(search.levels) > _LEVELS_DRAWN,
    }
    alt = f"A tree of kept and pruned paths. The best: {pen.plain(search.best.text, 300)}"
    return Picture("tree", data, alt)
