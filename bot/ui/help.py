"""The guided tour. Each stop has buttons that run its example."""

from typing import NamedTuple

from bot.ui import Button, Card, Pen, page_buttons
from bot.usecases.common import Page


class Stop(NamedTuple):
    title: str
    lines: list[str]
    examples: list[Button]


def _example(label: str, command: str) -> Button:
    return Button(label, "example", (command,), "primary")


_TOUR = [
    Stop(
        "Build a language model",
        [
            "A language model guesses the next word. Prattle does it by counting which words "
            "follow which: in pairs (**bigrams**) and in threes (**trigrams**).",
            "",
            "`/train` gives this channel's model some text, a file or a corpus from the library. "
            "Then `/generate` writes with it.",
            "",
            "Start with a story that is short enough to count by hand.",
            "*Prattle learns only from /train. It never learns from your chat.*",
        ],
        [Button("Train on The Hungry Hen", "learn", ("hungry-hen",), "primary")],
    ),
    Stop(
        "Write, and ask why",
        [
            "`/generate` looks at the last two words, rolls for the next one, and repeats.",
            "",
            "Press **Why these words?** under a sentence to see every choice and every roll. "
            "**Colder** favours common words, and **Hotter** gives rare ones more chance.",
            "",
            "`/reply`, or a mention of the bot, answers you in the channel's voice.",
        ],
        [Button("Write a short sentence", "generate", ("short",), "primary")],
    ),
    Stop(
        "Look inside",
        [
            "`/predict` charts what can come next.",
            "`/model table` shows the counts, as on paper.",
            "`/model show` tells how full, or how empty, the tables are.",
            "`/compare` puts bigram beside trigram, or cold beside boiling.",
            "`/score` gives a sentence's probability, factor by factor.",
            "`/model export` gives the tables as files.",
            "",
            "A student sees these in private, with a button to show the class.",
        ],
        [
            _example("Predict", "predict"),
            _example("See the table", "model table"),
            _example("Compare", "compare"),
        ],
    ),
    Stop(
        "Play as a class",
        [
            "`/play next-word`: guess a hidden word, against the bigram and the trigram.",
            "`/play real-or-fake`: did the source write it, or the model?",
            "",
            "Votes are private, and there is one each. Both games are best with a whole book.",
        ],
        [
            Button("Train on Austen-style", "learn", ("austen-style",)),
            _example("Next word", "play next-word"),
            _example("Real or fake", "play real-or-fake"),
        ],
    ),
    Stop(
        "Labs: how large models behave",
        [
            "`/generate strategy:` tries top-k, top-p, haiku and more.",
            "`/compare by:context` turns the context up, from no words to five.",
            "`/lab transformer` puts the trigram beside a real neural network.",
            "`/lab facts` shows why models make things up.",
            "`/lab bias` compares what follows two contexts.",
            "`/lab memory` learns from the prompt.",
            "`/lab beam` looks ahead for the likeliest sentence.",
            "`/lab collapse` trains a model on its own output.",
            "`/lab similar` finds words that are used alike.",
            "`/lab rewards` lets the class's votes change the model.",
            "`/lab booklet` prints a model that runs on dice.",
        ],
        [_example("Beam search", "lab beam"), _example("Collapse", "lab collapse")],
    ),
    Stop(
        "Who controls what",
        [
            "`/model sources` lists who added what, and `/model remove` takes back your own.",
            "`/forget-me` deletes everything that you have sent, everywhere. It asks first.",
            "",
            "Teachers (anyone with Manage Channels) also have `/teacher reset`, `lock`, `weight`, "
            "`copy` and `filter`.",
            "",
            "Every channel, thread and DM has its own model.",
        ],
        [_example("List the sources", "model sources")],
    ),
]


def tour_card(pen: Pen, number: int) -> Card:
    page = Page.of(len(_TOUR), 1, number)
    stop = _TOUR[page.number]
    return Card(
        stop.title, [*stop.lines, pen.small(page.label)], stop.examples + page_buttons(page, "tour")
    )
