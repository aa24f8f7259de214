"""/model show: the lesson's questions, answered from this channel's text."""

from bot.reports.statistics import Statistics
from bot.steering.options import TABLE_NAMES
from bot.ui import Card, Pen, percent, plural
from bot.ui.plots import line_plot


def statistics_card(pen: Pen, facts: Statistics) -> Card:
    lines = [
        f"{plural(facts.tokens, 'token')} in {plural(facts.sentences, 'sentence')}. "
        f"The vocabulary is {plural(facts.vocabulary, 'different token')}.",
        "",
        pen.bold("How many rows did it need?"),
    ]
    for order, size in facts.sizes.items():
        share = f" ({percent(size.rows / size.possible)})" if size.rows else ""
        name = TABLE_NAMES[order].title()
        lines.append(f"{name}s: {size.rows:,} out of {size.possible:,} possible{share}.")

    pairs = facts.sizes[3]
    lines += ["", pen.bold("Which pairs always lead to the same word?")]
    lines.append(
        f"{pairs.forced:,} of {plural(pairs.contexts, 'pair')}"
        + (", such as:" if facts.always else ".")
    )
    lines += [
        f"{pen.step(ngram[:-1], ngram[-1])} ({plural(n, 'time')})" for ngram, n in facts.always
    ]
    lines += ["", pen.bold("Which offer the most choice?")]
    lines += [f"{pen.phrase(pair)} → {n:,} choices" for pair, n in facts.most_choice] or [
        "None has a choice."
    ]

    rows = {TABLE_NAMES[order]: counts for order, counts in facts.growth.items()}
    half = len(facts.tokens_read) // 2
    lines += [
        "",
        pen.bold("How often would a new sentence meet an unseen pair?"),
        f"About {percent(facts.sentences_with_unseen_pair)} of new sentences like these would meet "
        f"at least one. In new text, {percent(facts.unseen_share[2])} of pairs and "
        f"{percent(facts.unseen_share[3])} of triples would be unseen.",
        pen.small("Estimated from what was seen only once: without it, that would be unseen."),
        "",
        pen.bold("Do the tables ever fill up?"),
        f"After {plural(facts.tokens_read[half], 'token')} there were "
        f"{rows['bigram'][half]:,} bigram and {rows['trigram'][half]:,} trigram rows. "
        f"At the end there were {rows['bigram'][-1]:,} and {rows['trigram'][-1]:,}.",
        pen.small("These figures leave out ‹start› rows, weights and rewards."),
    ]
    picture = line_plot("Rows against words read", "tokens read", "rows", facts.tokens_read, rows)
    return Card("This channel's model", lines, picture=picture)
