import re

import pypdfium2
import pytest

from bot.ngram.counting import model_of
from bot.safety.masking import mask_for
from bot.steering.options import Options
from bot.ui import Pen, one_in
from cogs.lab.beam import beam_card, beam_search
from tests.ngram.test_labs import COMEDY, WE_GO


async def test_a_strategy_shows_what_it_struck_out(room):
    await room.run("train", corpus="hungry-hen")
    assert len(await room.suggestions("generate", "strategy", "top")) == 2
    reply = await room.run("generate", prompt="ate a", strategy="top-k 2", explain=True, seed=1)
    assert "seed · 66.7% · 2 struck out" in await room.every_word(reply)
    step = await room.pick(reply.followups[0], "3.")
    assert "cake ×1 · 12.5% → struck out" in step
    assert "top-k 2" in await room.press(await room.press(reply, "Hotter"), "Why these words?")
    assert (
        "seed ×4+1 41.7%" in (await room.run("predict", context="ate a", strategy="add-one")).chart
    )
    assert "can meet “alliteration”" in await room.run(
        "generate", prompt="zebra", strategy="alliteration"
    )


async def test_beam(room):
    await room.train(WE_GO)
    reply = await room.run("lab beam", prompt="we", width=2, model="bigram")
    assert "each time\n> We go away.\n\n*Chance: 1 in 5*" in reply
    assert "2 paths going\n> We stay here.\n\n*Chance: 1 in 2.5*" in reply
    assert "likelier sentence" in reply
    assert "a path that had fallen behind" in reply


async def test_collapse_and_similar_change_nothing(room):
    await room.run("train", corpus="hungry-hen")
    before = room.counts()
    assert "lost 10 of them for good, which left 5" in await room.run(
        "lab collapse", generations=2, temperature="cold"
    )
    assert "duck" in (await room.run("lab similar", word="Pig")).text.split("\n")[2]
    assert "never seen “cow”" in await room.run("lab similar", word="cow")
    assert room.counts() == before


async def vote_for(room, contest, sentence, who):
    [number] = [line[1] for line in contest.text.split("\n") if line.endswith(f"` {sentence}")]
    return await room.press(contest, number, who)


async def test_rewards_move_counts_and_leave_no_ghost(room):
    await room.train("Cats nap. Cats run. Cats run.")
    before = room.counts()
    contest = await room.run("lab rewards")
    assert "No sentence is ahead" in await room.press(contest, "Close the round", room.teacher)
    assert (await vote_for(room, contest, "Cats nap.", room.ann)).private
    assert "already voted" in await vote_for(room, contest, "Cats run.", room.ann)
    assert "Only a teacher" in await room.press(contest, "Close the round", room.bob)
    assert room.counts() == before

    await room.restart()
    outcome = await room.press(contest, "Close the round", room.teacher)
    assert "cats → nap · 1/3 → 2/3" in outcome
    assert room.counts() == before | {
        "<s> cats nap": 2,
        "cats nap .": 2,
        "<s> cats run": 1,
        "cats run .": 1,
    }
    reply = await room.run("generate", temperature="cold", explain=True)
    assert "Class rewards, round 1 moved this count by +1" in await room.pick(
        reply.followups[0], "2."
    )

    await room.train("Cats run.", who=room.bob)
    await room.forget()
    assert room.counts() == {"<s> cats run": 1, "cats run .": 1}
    assert b"nap" not in room.stored_bytes()


async def test_a_reward_is_one_removable_source(room):
    await room.run("train", corpus="hungry-hen")
    before = room.counts()
    contest = await room.run("lab rewards", seed=1)
    assert contest.buttons == ["1", "2", "3", "4", "5", "Close the round"]
    await room.press(contest, "2")
    outcome = await room.press(contest, "Close the round", room.teacher)
    assert room.counts() != before
    assert min(room.counts().values()) == 1
    assert "Somebody else" in await room.press(outcome, "Undo")
    await room.press(outcome, "Undo", room.teacher)
    assert room.counts() == before


async def test_a_round_whose_text_has_gone_rewards_nothing(room):
    await room.run("train", corpus="hungry-hen")
    contest = await room.run("lab rewards")
    await room.press(contest, "1")
    await room.train("Cats nap.")
    await room.run("teacher weight", room.teacher, source="hen", weight=0)
    assert "nothing to reward" in await room.press(contest, "Close the round", room.teacher)
    await room.run("model remove", source="hen")
    assert "taken down" in room.now_shows(contest)


async def pages_of(reply):
    document = pypdfium2.PdfDocument(await reply.file("booklet.pdf"))
    return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


async def test_the_booklet(room):
    await room.train("See Spot run. See Spot jump. #set $x #panic.")
    instructions, table = await pages_of(await room.run("lab booklet"))
    assert "How to write a sentence" in instructions
    for entry in (
        "‹start› 00–66 see 67–99 #set",
        "see spot 00–49 jump 50–99 run",
        "#set $x always #panic",
    ):
        assert entry in table

    await room.run("train", corpus="austen-style")
    assert "pages, and the limit is 40" in await room.run("lab booklet")
    assert len(await pages_of(await room.run("lab booklet", pages=4))) == 4


@pytest.mark.parametrize("width", [1, 2, 5, 20])
def test_the_beams_picture_shows_the_leader_and_the_winner_at_each_step(width):
    model, options = model_of(COMEDY), Options(prompt="she was")
    greedy, search = (beam_search(model, options, each) for each in (1, width))
    pen = Pen(mask_for(None))
    steps = beam_card(pen, greedy, search).picture.data["steps"]
    for step in steps:
        leader = search.levels[int(re.search(r"\d+", step["title"])[0]) - 1][0]
        assert step["paths"][0]["chance"] == one_in(leader.probability)
        not_pruned = sum(path["state"] != "pruned" for path in step["paths"])
        assert int(re.findall(r"\d+", step["title"])[-1]) == not_pruned
        assert [path["state"] for path in step["paths"]].count("best") == 1
    [winner] = [path for path in steps[-1]["paths"] if path["state"] == "best"]
    assert winner["text"].endswith(" ".join(pen.labels(search.best.words)[-14:]))


async def test_a_booklet_on_a_computer_with_many_cores(room, monkeypatch):
    monkeypatch.setenv("RAYON_NUM_THREADS", "64")  # which is Typst's default there
    await room.run("train", corpus="austen-style")
    assert (await (await room.run("lab booklet", pages=10)).file("booklet.pdf")).startswith(b"%PDF")
