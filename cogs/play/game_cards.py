"""The class games: the question, and the reveal."""

from bot.ngram import TABLE_NAMES
from bot.store.votes import Standing
from bot.text import START, write
from bot.ui import Button, Card, Pen, percent, plural
from cogs.play.games import Game, RealOrFake, Reveal
from cogs.play.puzzles import NextWord

_VERDICTS = ("Real", "Fake")
_HOW_TO_VOTE = "One private vote each. A teacher, or whoever started the round, reveals it."
_STANDINGS_SHOWN = 10


def question_card(pen: Pen, game: Game, record: int) -> Card:
    if puzzle := game.next_word:
        title, text = "What is the next word?", write(puzzle.sentence[: puzzle.hidden]) + " …"
        about = "This is from a real sentence. Can you beat the bigram and the trigram?"
        labels = _options(pen, puzzle)
    else:
        assert game.real_or_fake
        title, text = "Real or fake?", game.real_or_fake.text
        about = "Is it from a source (real), or did the model make it up (fake)?"
        labels = list(_VERDICTS)
    buttons = [Button(label, "vote", (record, n), "primary") for n, label in enumerate(labels)]
    buttons.append(Button("Reveal", "reveal", (record,)))
    lines = [pen.quote(pen.text(text, 1_500)), "", about, pen.small(_HOW_TO_VOTE)]
    return Card(title, lines, buttons, sources=game.sources)


def reveal_card(pen: Pen, reveal: Reveal, record: int) -> Card:
    if puzzle := reveal.game.next_word:
        title, lines, name = "The next word was…", _next_word_lines(pen, puzzle), "next-word"
        labels, answer = list(map(pen.escape, _options(pen, puzzle))), puzzle.answer
    else:
        verdict = reveal.game.real_or_fake
        assert verdict
        labels, answer, name = list(_VERDICTS), verdict.answer, "real-or-fake"
        title, lines = f"It was {labels[answer].lower()}!", _verdict_lines(pen, verdict)
    lines += ["", pen.bold("The votes")]
    for place, label in enumerate(labels):
        lines.append(
            f"{'✅' if place == answer else '▫️'} {label} · {plural(reveal.tally[place], 'vote')}"
        )
    lines += ["", pen.bold("Scoreboard"), *_scoreboard(pen, reveal.scoreboard)]
    buttons = [Button("Next round", "play", (name, record), "primary")]
    if reveal.why:
        buttons.append(Button("Why these words?", "why", (reveal.why,)))
    return Card(title, lines, buttons, sources=reveal.game.sources)


def _options(pen: Pen, puzzle: NextWord) -> list[str]:
    """All in lower case, so that no capital gives the answer away."""
    return [pen.labels([*puzzle.sentence[: puzzle.hidden], word])[-1] for word in puzzle.options]


def _next_word_lines(pen: Pen, puzzle: NextWord) -> list[str]:
    truth = pen.bold(pen.escape(_options(pen, puzzle)[puzzle.answer]))
    lines = [
        truth,
        pen.quote(pen.text(write(puzzle.sentence), 1_200)),
        pen.small(f"From {pen.text(puzzle.title)}"),
        "",
    ]
    history = [START, *(word.lower() for word in puzzle.sentence[: puzzle.hidden])]
    for order, guess in puzzle.guesses.items():
        name, context = pen.bold(f"{TABLE_NAMES[order].title()}:"), history[1 - order :]
        if guess.token is None:
            lines.append(
                f"{name} no guess. It had seen no other word after “{pen.phrase(context)}”."
            )
            continue
        odds = percent(guess.count / guess.total)
        is_right = guess.token == puzzle.options[puzzle.answer]
        verdict = (
            "Right!"
            if is_right
            else f"Wrong. It gave the real word {percent(guess.true_count / guess.total)}."
        )
        lines.append(f"{name} {pen.step(context, guess.token)} ({odds}). {verdict}")
    return [*lines, pen.small("To be fair, this one occurrence was left out of their counts.")]


def _verdict_lines(pen: Pen, verdict: RealOrFake) -> list[str]:
    if verdict.fake is None:
        how = f"It is in {pen.text(verdict.title)}, word for word."
    else:
        made = verdict.fake.explanation
        copied = made.copied.length if made.copied else 2
        how = (
            f"The {verdict.fake.options.model} model wrote it. Its longest copied "
            f"stretch is {copied} of its {len(made.words)} tokens. For this game, sentences that "
            "were wholly copied were thrown away."
        )
    return [pen.quote(pen.text(verdict.text, 1_500)), "", how]


def _scoreboard(pen: Pen, standings: list[Standing]) -> list[str]:
    lines = []
    for place, (player, points, rounds) in enumerate(standings):
        if place < _STANDINGS_SHOWN or player < 0:
            name = f"🤖 the {TABLE_NAMES[-player]}" if player < 0 else pen.person(player)
            rank = 1 + sum(other.points > points for other in standings)
            lines.append(f"{pen.fixed(f'{rank:2}')} {name} · {points} of {rounds}")
    return lines or ["Nobody has played yet."]
