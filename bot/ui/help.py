"""/help: three commands first, and the rest a press away."""

from bot.ui import Button, Card, Pen
from bot.ui.glossary import GLOSSARY

_BACK = Button("Back to help", "help")
_COMMANDS = {
    "Look inside": [
        "`/predict` charts what can come next.",
        "`/model table` shows the counts, and `/model show` sums them up.",
        "`/compare` changes the model, the temperature or the context.",
        "`/score` gives a sentence's chance.",
        "`/model export` gives the counts as files.",
    ],
    "Play": ["`/play quiz`, `/play next-word` and `/play real-or-fake`"],
    "Labs": [
        "`/lab transformer`: a real neural network",
        "`/lab facts`: why models make things up",
        "`/lab bias`: what follows two contexts",
        "`/lab memory`: learning from the prompt",
        "`/lab beam`: looking ahead",
        "`/lab collapse`: training on its own output",
        "`/lab similar`: words that are used alike",
        "`/lab rewards`: votes that change the model",
        "`/lab booklet`: a model that runs on dice",
    ],
    "Your text": [
        "`/model sources` lists who added what.",
        "`/model remove` takes back your own.",
        "`/forget-me` deletes all that you have sent.",
    ],
    "For teachers": [
        "`/teacher marks`, `groups`, `lock`, `filter`, `replies`, `weight`, `copy` and `reset`",
    ],
}


def help_card(pen: Pen) -> Card:
    lines = [
        "Build a language model with your class, and look inside it.",
        "",
        "`/train` gives it some text to learn from.",
        "`/generate` writes a sentence, and can tell you why.",
        "`/reply`, or a mention of the bot, answers you.",
        "",
        pen.small("It learns only from /train, never from your chat."),
    ]
    buttons = [Button("Take the tour", "tour", (0,), "primary"), Button("All commands", "commands")]
    return Card("Prattle", lines, [*buttons, Button("Glossary", "glossary")])


def commands_card(pen: Pen) -> Card:
    lines = [line for name, each in _COMMANDS.items() for line in (pen.bold(name), *each, "")]
    return Card("More commands", lines, [_BACK])


def glossary_card(pen: Pen) -> Card:
    return Card(
        "Glossary", [f"{pen.bold(word)}: {says}" for word, says in GLOSSARY.items()], [_BACK]
    )
