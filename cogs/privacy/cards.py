"""What /forget-me asks, and what it reports."""

from bot.ui import Button, Card, Pen, plural
from bot.ui.notices import listed
from cogs.privacy.forgetting import Belongings, Forgotten


def forget_question(pen: Pen, theirs: Belongings) -> Card:
    channels = len({row.channel for row in theirs.going})
    explanations, votes, scores, quizzes = theirs.activity
    lines = [
        pen.bold("This will delete, for good"),
        f"{plural(len(theirs.going), 'source')} in {plural(channels, 'channel')}",
        *listed([pen.small(pen.text(row.title)) for row in theirs.going]),
        f"{plural(explanations, 'saved reply', 'saved replies')}, {plural(votes, 'vote')}, "
        f"{plural(scores, 'game score')} and the marks for {plural(quizzes, 'quiz', 'quizzes')}",
    ]
    if theirs.going:
        lines.append("Other people's saved replies and rounds go only if they quote your text.")
    if theirs.staying:
        lines += [
            "",
            pen.bold("This will stay, without your name"),
            *listed([pen.small(pen.text(row.title)) for row in theirs.staying]),
            "These are from the library, or they are other people's too.",
        ]
    lines += ["", f"To take back just one source, use {pen.command('model remove')}."]
    buttons = [Button("Forget me", "forget", style="danger"), Button("Cancel", "cancel")]
    return Card("Delete everything that you sent?", lines, buttons)


def forgotten_card(pen: Pen, forgotten: Forgotten) -> Card:
    where = f"{plural(forgotten.sources, 'source')} in {plural(forgotten.channels, 'channel')}"
    lines = [
        f"Deleted: {where}, and your saved replies, votes, scores and marks. They are wiped from "
        "the database files.",
        "",
        pen.bold("What I cannot reach"),
        "Copies that people have made, your own prompts in messages that I have posted, and any "
        "backups that the bot's host keeps.",
    ]
    if forgotten.is_sharded:
        lines.append(
            "This bot also keeps separate databases for other servers and DMs. If you used it "
            "elsewhere, run this there too, or ask its host."
        )
    return Card("Forgotten", lines, taken_down=frozenset(forgotten.taken_down), data=forgotten)
