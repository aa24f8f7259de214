import io
import zipfile

import pytest
from PIL import Image

from bot.errors import UserError
from bot.ui.card import Picture
from bot.ui.drawing import draw, print_pdf
from tests.ngram.helpers import made_up_novel

COMMANDS = [
    ("predict", {}),
    ("predict", {"context": "nosuchword", "strategy": "top-k 2"}),
    ("model table", {}),
    ("model table", {"form": "buckets", "starts": True}),
    ("model table", {"form": "grid"}),
    ("model table", {"word": "nosuchword", "form": "grid"}),
    ("model show", {}),
    ("model sources", {}),
    ("model export", {}),
    ("model export", {"format": "arpa"}),
    ("compare", {}),
    ("compare", {"by": "temperature"}),
    ("score", {"sentence": "See Spot run. " * 30}),
    ("reply", {"message": "Hi Spot"}),
    ("generate", {"method": "lesson", "sentences": 10, "explain": True}),
    ("lab beam", {"width": 20}),
    ("lab collapse", {}),
    ("compare", {"by": "context"}),
    ("generate", {"model": "unigram", "explain": True}),
    ("generate", {"model": "6-gram", "sentences": 3, "explain": True, "strategy": "top-k 1"}),
    ("predict", {"model": "unigram", "context": "see"}),
    ("lab memory", {}),
    ("lab similar", {}),
    ("lab booklet", {"pages": 3}),
]
MODELS = {
    "see-spot": lambda: "See Spot run. See Spot jump.",
    "one word": lambda: "Hi",
    "odd words": lambda: " ".join(
        f"Go $5 #{'w_' * 20}{n} {'é' * 90}{n % 3} <:cat:1234>." for n in range(40)
    ),
    "novel": made_up_novel,
}


@pytest.mark.parametrize("model", MODELS)
async def test_every_reply_on_every_kind_of_model(room, model):
    await room.run("train", file=("text.txt", MODELS[model]().encode()))
    for command, options in COMMANDS:
        reply = await room.run(command, room.teacher, **options)
        assert not reply.private, (command, reply)
        for attachment in reply.message.attachments:
            if attachment.filename.endswith(".png"):
                assert attachment.description
                assert Image.open(io.BytesIO(await attachment.read())).width == 800


async def test_every_command_offers_training_in_an_empty_channel(room):
    for command, options in [*COMMANDS, ("play next-word", {}), ("lab rewards", {})]:
        if command != "reply":
            assert "See Spot" in (await room.run(command, **options)).buttons


async def test_predict_shows_counts_chances_and_dice_at_each_temperature(room):
    await room.run("train", corpus="hungry-hen")
    reply = await room.run("predict", context="ate a")
    for line in (
        "seed ×4 50% (dice 00–49)",
        "worm ×2 25% (dice 50–74)",
        "fox ×1 12.5% (dice 88–99)",
    ):
        assert line in reply.chart
    assert "worm" not in reply
    assert "seed ×4 36.9%" in (await room.press(reply, "Hotter")).chart
    await room.restart()
    assert "seed ×4 50%" in (await room.press(reply, "Colder")).chart


async def test_a_sentence_is_built_by_hand(room):
    await room.train("cats nap\ncats run")
    reply = await room.press(await room.run("predict"), "Show the class")
    for word in ("cats", "run"):
        reply = await room.pick(reply, word)
    assert "> Cats run …" in reply
    theirs = await room.press(reply, "Take back a word", room.bob)
    assert theirs.private
    assert "> Cats …" in theirs
    assert "started afresh" in await room.pick(reply, "‹end›")


async def test_contexts_autocomplete_and_unknown_words_get_near_spellings(room):
    assert await room.suggestions("predict", "context", "th") == []
    await room.run("train", corpus="hungry-hen")
    offered = [choice["value"] for choice in await room.suggestions("predict", "context", "ate a ")]
    assert offered == ["ate a seed", "ate a worm", "ate a cake", "ate a fox"]
    assert (await room.suggestions("predict", "context", "the h"))[0]["value"] == "the hen"
    assert "Did you mean hungry" in await room.run("predict", context="a hugnry")


async def test_see_spot_has_the_paper_lessons_six_rows_and_five_buckets(room):
    await room.run("train", corpus="see-spot")
    table = await room.run("model table")
    rows = [line.split() for line in table.text.split("```")[1].strip().split("\n")]
    assert [" ".join(row) for row in rows] == [
        "word1 word2 word3 count",
        "see spot run 1",
        "spot run ‹stop› 1",
        "run ‹stop› see 1",
        "‹stop› see spot 1",
        "see spot jump 1",
        "spot jump ‹stop› 1",
    ]
    buckets = await room.press(table, "Buckets")
    assert buckets.text.count("🪣") == 5
    assert "see spot → jump · run" in buckets
    assert "see → spot 2" in await room.press(buckets, "Grid")
    assert "see → spot · spot" in await room.run("model table", form="buckets", model="bigram")
    assert "‹start› see    spot   2" in await room.run("model table", starts=True)
    assert "2 rows" in await room.run("model table", word="JUMP")
    assert "1 row " in await room.run("model table", word="spot jump .")


async def test_training_is_stepped_through_one_window_at_a_time(room):
    await room.train()
    step = await room.press(await room.run("model table", model="bigram"), "Step through training")
    assert "window 1 of 7" in step
    assert "__see spot__ run" in step
    for _ in range(4):
        step = await room.press(step, "Next")
    assert "count goes up to 2" in step
    assert "6 rows" in await room.press(step, "Back to the table")


async def test_a_table_pages_and_filters_by_source(room):
    await room.run("train", corpus="austen-style")
    await room.train("Cats nap.")
    first = await room.press(await room.run("model table"), "Show the class")
    assert "Step through training" not in first.buttons
    theirs = await room.press(first, "Next", room.bob)
    assert theirs.private
    assert (await room.press(theirs, "Next", room.bob)).message.id == theirs.message.id
    second = await room.press(first, "Next")
    assert ("Page 2 of" in second, second.message.id) == (True, first.message.id)
    assert "1 row · from Cats nap." in await room.run("model table", source="cats")


async def test_compare(room):
    await room.train()
    reply = await room.run("compare", seed=1)
    assert "the bigram copied about 4 tokens in a row" in reply
    assert "4 of 4 tokens" in reply
    assert "did not mean more copying" in reply
    assert "spot → " in await room.press(await room.pick(reply, "Bigram"), "List every word")

    await room.run("train", corpus="austen-style")
    reply = await room.run("compare", by="temperature", prompt="she was", seed=3)
    for temperature in ("cold", "hot"):
        assert (
            await room.run("generate", prompt="she was", seed=3, temperature=temperature)
        ).sentence[:200] in reply


async def test_show_answers_the_lessons_questions_straight_after_a_change(room):
    await room.train()
    reply = await room.run("model show")
    for answer in (
        "Trigrams: 6 out of 125 possible",
        "4 of 5 pairs",
        "see spot → 2 choices",
        "about 100 would have a pair",
    ):
        assert answer in reply
    await room.train("Cats nap.")
    assert "Trigrams: 7 out of 343" in await room.run("model show")


async def test_score(room):
    await room.train()
    reply = await room.run("score", sentence="See Spot run.")
    assert reply.text.count("2/2 × 2/2 × 1/2 × 1/1 = 1/2") == 2
    assert "run ◄" in reply
    smoothed = await room.press(reply, "Smoothing")
    assert "%" in smoothed
    assert "= 1/2" in await room.press(smoothed, "Plain chances")
    assert "never seen “see spot see”" in await room.run("score", sentence="See Spot see.")
    assert "never seen “‹start› spot”" in await room.run("score", sentence="Spot.")
    assert "without a full stop" in await room.run("score", sentence="See Spot run")
    assert "6,000 characters" in await room.run("score", sentence="a " * 3000)


async def test_export_is_compressed_or_refused_when_too_large(room, monkeypatch):
    await room.run("train", corpus="austen-style")
    reply = await room.run("model export")
    trigrams = await reply.file("trigrams.csv")
    assert (await (await room.press(reply, "Get it as ARPA")).file("model.arpa")).startswith(
        b"\\data\\"
    )

    def limit(size):
        monkeypatch.setattr(
            "discord.Interaction.filesize_limit", property(lambda _: size, lambda *_: None)
        )

    limit(300_000)
    zipped = await (await room.run("model export")).file("model-csv.zip")
    assert zipfile.ZipFile(io.BytesIO(zipped)).read("trigrams.csv") == trigrams
    limit(100_000)
    assert f"prattle model export --channel {room.channel.id} --format csv" in await room.run(
        "model export"
    )


def test_a_letter_without_a_font_is_never_an_empty_box():
    def chart(label):
        bar = {
            "label": label,
            "count": "1",
            "chance": 1,
            "before": 1,
            "percent": "",
            "dice": "",
            "rest": False,
        }
        return Image.open(io.BytesIO(draw(Picture("bars", {"title": "", "bars": [bar]}, ""))))

    replaced, asked = chart("\U00030000"), chart("?")  # a rare Chinese character
    assert replaced.height > asked.height  # the note
    assert replaced.crop((0, 0, 800, asked.height - 30)) == asked.crop(
        (0, 0, 800, asked.height - 30)
    )
    with pytest.raises(UserError, match="no font"):
        print_pdf("booklet", {"note": "\U00030000"})
