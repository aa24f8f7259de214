"""A student who works each question out from its words alone, and not from the code."""

import csv
import re
import tomllib
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

from bot.text.tokens import split_words

CONCEPTS = tomllib.loads(
    (Path(__file__).parents[1] / "cogs/lesson/quiz/concepts.toml").read_text("utf-8")
).values()


def solve(given, ask, options):
    """The right answer, as a Fraction if it is a number. Ideas cannot be worked out, only known."""
    for concept in CONCEPTS:
        for case in concept.get("cases", []):
            if [case["given"]] == given:
                return case["right"]
        if [concept.get("given")] == given:
            wanted = [each["says"] for each in concept["false" if "NOT" in ask else "true"]]
            [right] = set(options) & set(wanted)
            return right
    quoted = re.findall("“(.*?)”", ask)
    counts = {token: int(n) for token, n in re.findall(r"(\S+) ×(\d+)", given[0])}
    total = sum(counts.values())
    words = [word.lower() for word in split_words(given[0].removesuffix(" …"))]
    if ask.startswith("How many"):
        return Fraction(list(pairwise(words)).count(tuple(quoted)))
    if "chance of 0" in ask:
        [right] = [each for each in options if tuple(each.split()) not in pairwise(words)]
        return right
    if found := re.match(r"A (\S+) has written", ask):
        return " ".join(words[1 - {"bigram": 2, "trigram": 3}[found[1]] :])
    if found := re.search(r"You roll (\d+)", ask):
        return [token for token, n in counts.items() for _ in range(n)][
            int(found[1]) * total // 100
        ]
    if "learnt only" in ask:
        target, lines = quoted[0].split(), [f" {line} " for line in given]
        can = [
            all(
                any(f" {' '.join(target[at : at + n])} " in x for x in lines) for at in range(5 - n)
            )
            for n in (2, 3)
        ]
        return ["Neither", "Only the bigram", "Both"][sum(can)]
    if "to cold" in ask:
        return "100%" if counts[quoted[0]] == max(counts.values()) else "0%"
    if found := re.search(r"to (hot|cool)", ask):
        power = {"hot": 0.5, "cool": 2}[found[1]]
        now = counts[quoted[0]] ** power / sum(n**power for n in counts.values())
        return "Higher, but not 100%" if now > counts[quoted[0]] / total else "Lower, but not 0%"
    if "top-k" in ask:
        kept = {token: n for token, n in counts.items() if n >= sorted(counts.values())[-2]}
        return Fraction(kept.get(quoted[1], 0), sum(kept.values()))
    return Fraction(counts[quoted[0]], total)


def are_right(given, ask, options):
    answer = solve(given, ask, options)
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
