"""What a /train has learnt."""

from collections import Counter
from collections.abc import Sequence

from bot.ui import Button, Card, Pen, plural
from cogs.train.training import Training

_PAPER_ROWS = 20


def training_card(pen: Pen, training: Training, undo: range | None = None) -> Card:
    new = [each for each in training.added if each.source]
    lines = [
        f"This channel already has {pen.bold(pen.text(each.title))}"
        + (f" (as {pen.text(each.twin.title)})" if each.twin.title != each.title else "")
        + ", so it was not added again."
        for each in training.added
        if each.twin is not None
    ]
    generate = Button("Write a sentence", "generate", style="primary")
    twins = [each.twin.id for each in training.added if each.twin]
    shown = frozenset([*twins, *(each.source for each in new if each.source)])
    if not new:
        return Card("Already learnt", lines, [generate], sources=shown)

    tokens, sentences = sum(e.text.tokens for e in new), sum(e.text.sentences for e in new)
    bigrams, trigrams = training.rows
    lines += [
        *(pen.bold(pen.text(each.title)) for each in new),
        f"{plural(tokens, 'token')} in {plural(sentences, 'sentence')}",
        f"{plural(training.new_words, 'new word')} for this channel",
        f"{plural(bigrams, 'bigram row')} and {plural(trigrams, 'trigram row')}",
    ]
    if left_out := dict.fromkeys(each.text.left_out for each in new if each.text.left_out):
        lines.append(pen.small(f"Skipped {pen.text('; '.join(left_out), 300)}."))
    if training.paper:
        lines += _as_on_paper(pen, training.paper)
    lines += [
        "",
        pen.bold("A sample, picked to be short"),
        pen.quote(pen.text(training.sample, 500)),
    ]
    total = (
        f"{plural(training.channel_sources, 'source')}, {plural(training.channel_tokens, 'token')}"
    )
    lines.append(pen.small(f"The channel's model now has {total}."))
    # One transaction's sources have consecutive numbers.
    back = [Button("Undo", "undo", (undo.start, undo.stop))] if undo else []
    return Card("Learnt!", lines, [generate, *back], sources=shown)


def _as_on_paper(pen: Pen, tokens: Sequence[str]) -> list[str]:
    pen = pen.reading(tokens)
    rows = Counter(zip(tokens, tokens[1:], tokens[2:], strict=False))
    lines = ["", pen.bold("The tokens"), pen.text(" · ".join(pen.labels(tokens)), 700)]
    if rows:
        table = [[*pen.labels(row, 16), str(count)] for row, count in rows.items()]
        heading = ["word1", "word2", "word3", "count"]
        lines += ["", pen.bold("The trigram rows"), pen.grid([heading, *table[:_PAPER_ROWS]])]
        if len(table) > _PAPER_ROWS:
            lines.append(
                f"{pen.command('model table')} shows the other {len(table) - _PAPER_ROWS}."
            )
    return lines
