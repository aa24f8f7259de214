"""A student who works each question out from its words alone, and knows nothing of the code."""

import csv
import re
from fractions import Fraction
from itertools import pairwise


def solve(given, ask):
    """The right answer, as a Fraction if it is a number."""
    quoted = re.findall("“(.*?)”", ask)
    counts = {token: int(n) for token, n in re.findall(r"(\S+) ×(\d+)", given[0])}
    total, words = sum(counts.values()), given[0].removesuffix(" …").split()
    if ask.startswith("How many"):
        return Fraction(list(pairwise(words)).count(tuple(quoted)))
    if found := re.match(r"A (\S+) has written", ask):
        return " ".join(words[1 - {"bigram": 2, "trigram": 3, "4-gram": 4}[found[1]] :])
    if found := re.search(r"You roll (\d+)", ask):
        return [token for token, n in counts.items() for _ in range(n)][int(found[1]) - 1]
    if "learnt only" in ask:
        target, lines = quoted[0].split(), [f" {line} " for line in given]
        can = [
            all(
                any(f" {' '.join(target[at : at + n])} " in x for x in lines) for at in range(5 - n)
            )
            for n in (2, 3)
        ]
        return ["Neither", "Only the bigram", "Both"][sum(can)]
    if "to hot" in ask:
        hot = counts[quoted[0]] ** 0.5 / sum(n**0.5 for n in counts.values())
        return "It goes up" if hot > counts[quoted[0]] / total else "It goes down"
    if ask.startswith("At cold"):
        return Fraction(counts[quoted[0]] == max(counts.values()))
    if ask.startswith("At boiling"):
        return Fraction(1, len(counts))
    if "top-k" in ask:
        kept = [n for n in counts.values() if n >= sorted(counts.values())[-2]]
        return Fraction(counts[quoted[1]], sum(kept))
    if "from the prompt" in ask:
        return (
            Fraction(counts.get("zorblat", 0), total) + Fraction(1, given[1].count(",") + 1)
        ) / 2
    return Fraction(counts.get(quoted[0], 0), total)


def are_right(given, ask, options):
    answer = solve(given, ask)
    if isinstance(answer, Fraction):
        return [
            bool(re.fullmatch(r"[\d/]+", each)) and Fraction(each) == answer for each in options
        ]
    return [each == answer for each in options]


async def answer(room, card, who, rightly=True):
    lines = [line for line in card.text.split("\n")[1:] if line and not line.startswith("*")]
    given = [line[2:] for line in lines if line.startswith("> ")]
    options = [line[4:] for line in lines if line.startswith("`")]
    ask = [line for line in lines if line[0] not in ">`"][-1]
    marked = await room.press(card, "ABCD"[are_right(given, ask, options).index(rightly)], who)
    assert ("Right!" if rightly else "Not quite.") in marked, marked
    return marked


async def sit(room, card, who, rightly):
    """Finish a quiz. Returns the marks that it should get, and the last card."""
    marks = []
    while True:
        marks.append(rightly())
        card = await answer(room, card, who, marks[-1])
        if "Next question" not in card.buttons:
            return marks, card
        card = await room.press(card, "Next question", who)


async def marks_sheet(room):
    sheet = await (await room.run("teacher marks", room.teacher)).file("marks.csv")
    return list(csv.DictReader(sheet.decode("utf-8-sig").splitlines()))
