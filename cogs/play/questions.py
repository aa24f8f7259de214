"""A function for each idea. The wrong options are the mistakes that people really make."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import accumulate, pairwise
from typing import NamedTuple

from bot.ngram import TABLE_NAMES, Ngram, Row
from bot.text import is_word
from bot.text.printing import name_of
from cogs.play.quiz_drawing import Draw, NothingToAskError


@dataclass(frozen=True)
class Question:
    idea: str
    given: list[str]  # passages or counts
    ask: str
    options: list[str]
    answer: int
    working: str
    stand_in: str = ""  # the text that was used, if the channel's had nothing that suits


class Asked(NamedTuple):
    given: list[str]
    ask: str
    right: str
    wrong: list[str]
    working: str


def counting(draw: Draw) -> Asked:
    def has_a_repeat(tokens: Ngram) -> bool:
        return any(n > 1 and all(map(is_word, p)) for p, n in Counter(pairwise(tokens)).items())

    tokens = draw.take(filter(has_a_repeat, draw.passages(18)))
    pairs = Counter(pair for pair in pairwise(tokens) if all(map(is_word, pair)))
    # A pair whose words also stand elsewhere shows who is counting words, and not pairs.
    ranked = sorted(pairs, key=lambda p: -pairs[p] - tokens.count(p[0]) - tokens.count(p[1]))
    first, second = pair = draw.dice.choice(ranked[:2])
    count, alone = pairs[pair], [tokens.count(word) for word in pair]
    wrong = [*alone, count + pairs[second, first], sum(alone), count - 1, count + 1, count + 2]
    return Asked(
        [_named(tokens)],
        f"How many times does “{first}” come straight before “{second}”?",
        str(count),
        list(map(str, wrong)),
        f"Find each “{first}”, and look at the next token. The count for “{second}” is {count}. "
        "Only that order counts.",
    )


def chance(draw: Draw) -> Asked:
    context, row = draw.row(_is_uneven)
    token, total = draw.dice.choice(row.tokens), row.total
    count = row.count_of(token)
    wrong = [
        (1, len(row.tokens)),
        (count, total - count),
        (1, total),
        (total - count, total),
        (1, 1),
    ]
    return Asked(
        [_counts(context, row)],
        f"What is the chance that “{name_of(token)}” comes next?",
        *_fractions((count, total), wrong),
        f"A chance is a count over the total. {' + '.join(map(str, row.counts))} = {total}, so it "
        f"is {count}/{total}.",
    )


def context(draw: Draw, orders: Sequence[int] = (2, 3)) -> Asked:
    order = draw.dice.choice(orders)
    tokens = draw.take(draw.passages(max(order + 1, 5), words_only=True))
    name, seen = TABLE_NAMES[order], order - 1
    return Asked(
        [_named(tokens) + " …"],
        f"A {name} has written this. Which words does it use to pick the next one?",
        _named(tokens[-seen:]),
        [_named(each) for each in (tokens[-order:], tokens, tokens[:seen], tokens[-1:])],
        f"A {name} counts runs of {order}: the word to be picked, and the {seen} before it.",
    )


def roll(draw: Draw) -> Asked:
    context, row = draw.row(_is_uneven)
    rolled, ends = draw.dice.randint(1, row.total), list(accumulate(row.counts))
    names = list(map(name_of, row.tokens))
    faces = (
        f"{name} has {end}" if count == 1 else f"{name} has {end - count + 1} to {end}"
        for name, count, end in zip(names, row.counts, ends, strict=True)
    )
    return Asked(
        [_counts(context, row)],
        f"A die has faces 1 to {row.total}. In that order, each token gets as many faces as its "
        f"count. You roll {rolled}. What comes next?",
        names[bisect_left(ends, rolled)],
        [*names, "Nothing: it rolls again"],
        f"Share out the faces: {', '.join(faces)}.",
    )


def temperature(draw: Draw) -> Asked:
    context, row = draw.row(lambda row: row.counts[0] > row.counts[1])
    given, top, rarest = [_counts(context, row)], name_of(row.tokens[0]), name_of(row.tokens[-1])
    plain, even = (row.counts[0], row.total), (1, len(row.tokens))
    match draw.dice.choice(["cold", "hot", "boiling"]):
        case "cold":
            options = _fractions((1, 1), [plain, even, (0, 1)])
            why = "Cold always takes the highest count, so it is certain."
            return Asked(given, f"At cold, what is the chance of “{top}”?", *options, why)
        case "boiling":
            options = _fractions(even, [plain, (1, 1), (0, 1)])
            why = f"Boiling makes all {even[1]} choices equally likely, whatever their counts."
            return Asked(given, f"At boiling, what is the chance of “{top}”?", *options, why)
    return Asked(
        given,
        f"You go from normal to hot. What happens to the chance of “{rarest}”?",
        "It goes up",
        ["It goes down", "It stays the same", "It becomes certain"],
        "Heat evens the chances out, so the rarest gains and the commonest loses.",
    )


def unseen(draw: Draw) -> Asked:
    (first,), row = draw.row(lambda row: True, size=1)
    strangers = (w for w in draw.passages(1, True) if w[0] not in (first, *row.tokens))
    (second,) = draw.take(each for each in strangers if draw.can_show((first, *each)))
    return Asked(
        [_counts((first,), row)],
        f"The bigram also knows the word “{second}”. With no smoothing, what is the chance that "
        "it comes next?",
        "0",
        [f"1/{row.total + 1}", "Small, as it knows both words", "0, unless it is hot"],
        f"It never saw “{first} {second}”, so that count is 0. No temperature changes a 0.",
    )


def which_model(draw: Draw) -> Asked:
    found: dict[str, Ngram] = {}

    def meets_another(tokens: Ngram) -> bool:
        other = found.setdefault(tokens[2], tokens)
        return other[0] != tokens[0] and other[3] != tokens[3]

    second = draw.take(filter(meets_another, draw.passages(4, words_only=True)))
    first = draw.take([found[second[2]]])
    joined, muddled = (*first[:3], second[3]), (first[0], first[2], first[1], first[3])
    written = draw.dice.choice([joined, joined, muddled])
    if not draw.can_show(written):
        raise NothingToAskError

    def never_seen(order: int) -> list[Ngram]:
        def runs(tokens: Ngram) -> list[Ngram]:
            return [tokens[at : at + order] for at in range(5 - order)]

        return [run for run in runs(written) if run not in runs(first) + runs(second)]

    if pairs := never_seen(2):
        right, why = "Neither", f"Neither has seen “{_named(pairs[0])}”."
    elif triples := never_seen(3):
        right = "Only the bigram"
        why = f"Every pair is there, but the trigram has not seen “{_named(triples[0])}”."
    else:
        right, why = "Both", "Every pair and every run of three is in one of the lines."
    return Asked(
        [_named(first), _named(second)],
        f"A bigram and a trigram learnt only these two lines. Which has seen every step of "
        f"“{_named(written)}”, and so could write it?",
        right,
        ["Only the bigram", "Only the trigram", "Both", "Neither"],
        why,
    )


def top_k(draw: Draw) -> Asked:
    context, row = draw.row(lambda row: len(row.counts) > 2 and row.counts[1] > row.counts[2])
    most, kept = row.counts[0], sum(row.counts[:2])
    return Asked(
        [_counts(context, row)],
        f"“top-k 2” keeps the two commonest. What is the chance of “{name_of(row.tokens[0])}” now?",
        *_fractions((most, kept), [(most, row.total), (1, 2), (1, 1), (2, row.total)]),
        f"Only {most} + {row.counts[1]} = {kept} is left to share, so it is {most}/{kept}.",
    )


def memory(draw: Draw) -> Asked:
    context, row = draw.row(lambda row: "zorblat" not in row.tokens, size=1)
    names = ["Zorblat", "Quimby", "Vex"][: draw.dice.randint(1, 3)]
    return Asked(
        [_counts(context, row), "In the prompt: " + ", ".join(f"{context[0]} {n}" for n in names)],
        "Half of each chance comes from the model, and half from the prompt. What is the chance "
        f"of “Zorblat” after “{context[0]}”?",
        *_fractions(
            (1, 2 * len(names)), [(0, 1), (1, len(names)), (1, row.total + len(names)), (1, 1)]
        ),
        f"The model gives it 0, and the prompt 1/{len(names)}. Half of that is 1/{2 * len(names)}.",
    )


IDEAS: dict[str, Callable[[Draw], Asked]] = {
    "counting a pair": counting,
    "chance from counts": chance,
    "what the model sees": context,
    "what a roll picks": roll,
    "temperature": temperature,
    "an unseen pair": unseen,
    "which model": which_model,
    "top-k": top_k,
    "longer contexts": partial(context, orders=(4,)),
    "learning from a prompt": memory,
}
# By lesson. Quiz 0 is the general one.
QUIZZES = [
    list(IDEAS)[:8],
    ["counting a pair"] * 3 + ["chance from counts"] * 3 + ["what a roll picks"] * 2,
    ["what the model sees", "an unseen pair", "which model", "chance from counts"] * 2,
    ["temperature", "top-k", "temperature", "what a roll picks"] * 2,
    ["longer contexts", "which model", "learning from a prompt", "an unseen pair"] * 2,
]


def make_question(idea: str, draw: Draw) -> Question:
    asked = IDEAS[idea](draw)
    options = list(dict.fromkeys([asked.right, *asked.wrong]))[:4]
    draw.dice.shuffle(options)
    return Question(
        idea, asked.given, asked.ask, options, options.index(asked.right), asked.working
    )


def _is_uneven(row: Row) -> bool:
    return row.counts[0] > row.counts[-1]


def _named(tokens: Iterable[str]) -> str:
    return " ".join(map(name_of, tokens))


def _counts(context: Ngram, row: Row) -> str:
    listed = (f"{name_of(t)} ×{count}" for t, count in zip(row.tokens, row.counts, strict=True))
    return f"After “{_named(context)}”: {', '.join(listed)}"


def _fractions(right: tuple[int, int], wrong: list[tuple[int, int]]) -> tuple[str, list[str]]:
    """No two have the same value, since 2/4 and 1/2 would both be right."""
    written: dict[Fraction, str] = {}
    for top, bottom in (right, *wrong):
        written.setdefault(Fraction(top, bottom), str(top) if bottom == 1 else f"{top}/{bottom}")
    first, *others = written.values()
    return first, others
