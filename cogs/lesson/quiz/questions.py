"""A function for each idea that is worked out on a text.

The wrong options are the mistakes that people really make. Each function picks its kind of answer
first, so that no one answer is a good guess.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import pairwise

from bot.ngram import TABLE_NAMES, Ngram, Row
from bot.ngram.dice import dice_ranges
from bot.text import is_word
from bot.text.printing import name_of
from cogs.lesson.quiz.asked import Asked, Question
from cogs.lesson.quiz.concepts import CONCEPTS
from cogs.lesson.quiz.drawing import Draw, NothingToAskError

_UP, _DOWN, _CERTAIN, _NEVER = "Higher, but not 100%", "Lower, but not 0%", "100%", "0%"


def counting(draw: Draw) -> Asked:
    count = draw.dice.randrange(4)

    def pairs_with_that_count(tokens: Ngram) -> list[Ngram]:
        pairs = _word_pairs(tokens)
        if count:
            return [pair for pair in pairs if pairs[pair] == count]
        return [pair[::-1] for pair in pairs if not _are_neighbours(pair[::-1], tokens)]

    tokens = draw.take(filter(pairs_with_that_count, draw.passages(24)))
    # A pair whose words also stand elsewhere shows who is counting words, and not pairs.
    first, second = max(pairs_with_that_count(tokens), key=lambda p: sum(map(tokens.count, p)))
    return Asked(
        [draw.written(tokens)],
        f"How many times does “{first}” come straight before “{second}”?",
        str(count),
        ["0", "1", "2", "3"],
        f"The pair “{first} {second}” has a count of {count}. Only that order counts.",
    )


def chance(draw: Draw) -> Asked:
    context, row = draw.row(_is_uneven)
    count, total = draw.dice.choice(sorted(set(row.counts))), row.total
    token = row.tokens[row.counts.index(count)]
    slips = [(1, len(row.tokens)), (count, total - count), (total - count, total)]
    others = [(other, total) for other in (*row.counts, count + 1, count + 2)]
    return Asked(
        [_counts(context, row)],
        f"What is the chance that “{name_of(token)}” comes next?",
        *_fractions((count, total), [draw.dice.choice(slips), *others, *slips]),
        f"A chance is a count over the total. {' + '.join(map(str, row.counts))} = {total}, so "
        f"“{_named([*context, token])}” has {count}/{total}.",
    )


def context(draw: Draw) -> Asked:
    order, tokens = draw.dice.choice([2, 3]), draw.take(draw.openings(5))
    name, seen = TABLE_NAMES[order], order - 1
    return Asked(
        [draw.written(tokens) + " …"],
        f"A {name} has written this. Which words does it use to pick the next one?",
        _named(tokens[-seen:]),
        [_named(each) for each in (tokens[-order:], tokens[:seen], tokens[-1:], tokens)],
        f"A {name} counts runs of {order}: the word to be picked, and the {seen} before it.",
    )


def roll(draw: Draw) -> Asked:
    context, row = draw.row(_is_uneven)
    names, ranges = list(map(name_of, row.tokens)), dice_ranges(row.counts)
    place = draw.dice.randrange(len(names))
    rolled = draw.dice.choice(ranges[place].rolls[2:-2])  # so that rounding cannot matter
    shares = ", ".join(f"{name} has {own}" for name, own in zip(names, ranges, strict=True))
    return Asked(
        [_counts(context, row)],
        "Two dice give 00 to 99. In the order shown, each token gets its fair share of those "
        f"rolls. You roll {rolled:02}. What comes next?",
        names[place],
        [*names, "It rolls again"],
        f"Share out the 100 rolls by count: {shares}.",
    )


def temperature(draw: Draw) -> Asked:
    context, row = draw.row(lambda row: row.counts[0] > row.counts[1])
    evens = "Heat evens the chances out: the rarest gains, and the commonest loses."
    favours = "Cool favours the commonest token, so it gains and the rarest loses."
    only = "Cold always takes the highest count, and never any other."
    right = draw.dice.choice([_UP, _DOWN, _CERTAIN, _NEVER])
    heat, place, why = draw.dice.choice(
        {
            _UP: [("hot", -1, evens), ("cool", 0, favours)],
            _DOWN: [("hot", 0, evens), ("cool", -1, favours)],
            _CERTAIN: [("cold", 0, only)],
            _NEVER: [("cold", -1, only)],
        }[right]
    )
    return Asked(
        [_counts(context, row)],
        f"The dial goes cold, cool, normal, hot. You turn it from normal to {heat}. What is the "
        f"chance of “{name_of(row.tokens[place])}” now?",
        right,
        [_UP, _DOWN, _CERTAIN, _NEVER],
        why,
    )


def unseen(draw: Draw) -> Asked:
    def pairs_from_elsewhere(tokens: Ngram) -> list[Ngram]:
        """They are good English, so they do not stand out."""
        words, pairs = dict.fromkeys(filter(is_word, tokens)), _word_pairs(tokens)
        # Pairs such as "of the" would be the answer too often.
        rows = {word: row for word in words if (row := draw.row_within((word,), 24))}
        known = [(word, other) for word in rows for other in rows[word].tokens if other in words]
        missing: list[Ngram] = [pair for pair in known if not _are_neighbours(pair, tokens)]
        return draw.dice.sample(missing, len(missing)) if len(pairs) >= 3 else []

    tokens = draw.take(filter(pairs_from_elsewhere, draw.passages(18)))
    missing = _named(draw.take(pairs_from_elsewhere(tokens)))
    return Asked(
        [draw.written(tokens)],
        "A bigram has learnt only this. Which pair has a chance of 0?",
        missing,
        [*map(_named, draw.dice.sample([*_word_pairs(tokens)], 3))],
        f"It knows both words, but never saw “{missing}”. No temperature changes a count of 0.",
    )


def which_model(draw: Draw) -> Asked:
    found: dict[str, Ngram] = {}

    def meets_another(tokens: Ngram) -> bool:
        other = found.setdefault(tokens[2], tokens)
        return other[1] != tokens[1] and other[3] != tokens[3]

    second = draw.take(filter(meets_another, draw.openings(4)))
    first = draw.take([found[second[2]]])
    strangers = (each for each in draw.openings(4) if each[0] == first[0] and each != first)
    written = draw.dice.choice([second, (*first[:3], second[3]), next(strangers, first)])
    if not draw.can_show(written):
        raise NothingToAskError
    draw.shown.append(written)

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
    context, row = draw.row(lambda row: row.counts[0] > row.counts[1] > row.counts[2])
    place, kept = draw.dice.randrange(3), sum(row.counts[:2])
    count, token = row.counts[place], name_of(row.tokens[place])
    why = f"Only {row.counts[0]} + {row.counts[1]} = {kept} is left, so it is {count}/{kept}."
    slips = [(0, 1), (row.counts[1], kept), (row.counts[0], kept), (count, row.total), (1, 2)]
    return Asked(
        [_counts(context, row)],
        f"“top-k 2” keeps the two commonest. What is the chance of “{token}” now?",
        *_fractions((count, kept) if place < 2 else (0, 1), slips),
        why if place < 2 else f"“{token}” is not one of the two commonest, so it is struck out.",
    )


# Stored marks hold these names, so a name must keep its meaning.
WORKED_OUT: dict[str, Callable[[Draw], Asked]] = {
    "counting a pair": counting,
    "chance from counts": chance,
    "what the model sees": context,
    "what a roll picks": roll,
    "temperature": temperature,
    "an unseen pair": unseen,
    "which model": which_model,
    "top-k": top_k,
}
IDEAS: dict[str, Callable[[Draw], Asked]] = {**WORKED_OUT, **CONCEPTS}


def make_question(idea: str, draw: Draw) -> Question:
    asked = IDEAS[idea](draw)
    options = list(dict.fromkeys([asked.right, *asked.wrong]))[:4]
    draw.dice.shuffle(options)
    return Question(
        idea, asked.given, asked.ask, options, options.index(asked.right), asked.working
    )


def _is_uneven(row: Row) -> bool:
    return row.counts[0] > row.counts[-1]


def _word_pairs(tokens: Ngram) -> Counter[Ngram]:
    return Counter(pair for pair in pairwise(tokens) if all(map(is_word, pair)))


def _are_neighbours(pair: Ngram, tokens: Ngram) -> bool:
    """Even across a comma or a stop, which a student may not count as a token."""
    return pair in _word_pairs(tuple(filter(is_word, tokens)))


def _named(tokens: Iterable[str]) -> str:
    return " ".join(map(name_of, tokens))


def _counts(context: Ngram, row: Row) -> str:
    listed = (f"{name_of(t)} ×{count}" for t, count in zip(row.tokens, row.counts, strict=True))
    return f"After “{_named(context)}”: {', '.join(listed)}"


def _fractions(right: tuple[int, int], wrong: list[tuple[int, int]]) -> tuple[str, list[str]]:
    """No two have the same value, since 2/4 and 1/2 would both be right."""
    written: dict[Fraction, str] = {}
    for top, bottom in (right, *wrong):
        if top <= bottom:
            written.setdefault(
                Fraction(top, bottom), str(top) if bottom == 1 else f"{top}/{bottom}"
            )
    first, *others = written.values()
    return first, others
