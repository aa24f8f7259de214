import re
import time
from pathlib import Path

import pytest

from bot.chat.features import declared_commands
from tests.chat.test_inside import COMMANDS


async def test_next_word(room):
    await room.train("Cats nap. Cats nap. Cats nap. Dogs nap. Dogs nap.")
    question = await room.run("play next-word")
    assert (await room.press(question, "nap")).private
    assert "already voted" in await room.press(question, "cats")
    await room.restart()
    await room.press(question, "cats", room.bob)
    assert "Only a teacher" in await room.press(question, "Reveal", room.bob)
    reveal = await room.press(question, "Reveal")
    for line in (
        "✅ nap · 1 vote",
        "ann · 1 of 1",
        "bob · 0 of 1",
        "the trigram · 1 of 1",
    ):
        assert line in reveal
    second = await room.press(reveal, "Next round")
    await room.press(second, "nap")
    assert "ann · 2 of 2" in await room.press(second, "Reveal", room.teacher)


async def test_the_models_do_not_get_to_see_the_hidden_word(room):
    await room.train("Cats nap.")
    assert "Trigram: no guess" in await room.press(await room.run("play next-word"), "Reveal")


async def test_real_or_fake_tells_the_truth(room):
    sources = ["The cat sat on a mat.", "My dog sat on the sofa."]
    await room.train(" ".join(sources))
    seen = set()
    for _ in range(40):
        question = await room.run("play real-or-fake")
        is_real = question.text.split("\n")[1][2:] in sources
        await room.press(question, "Real")
        reveal = await room.press(question, "Reveal")
        assert ("It was real!" in reveal) == is_real == ("✅ Real · 1 vote" in reveal)
        if not is_real:
            assert "sat on → " in await room.every_word(reveal)
        if len(seen := seen | {is_real}) == 2:
            break
    assert len(seen) == 2


@pytest.mark.parametrize(
    ("game", "cause"), [("next-word", "2 to 40 words"), ("real-or-fake", "only copy")]
)
async def test_a_model_too_small_to_play_says_so(room, game, cause):
    await room.train("Hi.")
    assert cause in await room.run(f"play {game}")


async def test_help_opens_on_three_commands_and_has_the_rest(room):
    first = await room.run("help")
    assert set(re.findall(r"`/(\w+)", first.text)) == {"train", "generate", "reply"}
    listed = re.findall(r"^`/(.*)` ", (await room.press(first, "All commands")).text, re.M)
    assert sorted(listed) == sorted(name for name, _ in declared_commands().items())
    glossary = await room.press(await room.run("help"), "Glossary")
    page = (Path(__file__).parents[2] / "docs/glossary.md").read_text("utf-8")
    rows = re.findall(r"^\| (.*) \| (.*\.) \|", page, re.M)
    assert glossary.text.split("\n")[1:] == [f"{word}: {meaning}" for word, meaning in rows]


async def test_the_tour_has_its_own_model_and_shows_its_story(room):
    await room.run("train", corpus="austen-style")
    before = room.counts()
    page = await room.press(await room.run("help"), "Take the tour")
    assert page.text.count("ate a seed") == 4
    page = await room.press(page, "Next")
    assert "seed ×4 50%" in page.chart
    assert not re.search("(?i)temperature|dice|normal", page.text + page.chart)
    page = await room.press(await room.press(page, "Next"), "Again")
    [sentence] = re.findall("> The .*", page.text)
    page = await room.press(page, "Next")
    assert sentence in page
    page = await room.press(await room.press(page, "Next"), "Hot")
    assert "seed ×4 36.9%" in page.chart
    assert "Your turn" in await room.press(page, "Next")
    assert room.counts() == before


@pytest.mark.parametrize("game", ["next-word", "real-or-fake"])
async def test_the_model_cannot_be_asked_for_a_rounds_answer(room, game):
    await room.run("train", corpus="austen-style")
    thread = await room.thread()
    await room.run("teacher copy", room.teacher, thread, channel=room.channel)
    earlier = await room.run("generate")
    question = await room.run(f"play {game}", room.teacher)
    for command, options in COMMANDS:
        if command != "model sources":
            assert "Vote first" in await room.run(command, **options), command
    assert "Vote first" in await room.run("generate", where=thread, private=True)
    assert "Vote first" in await room.press(earlier, "Colder")
    assert await room.suggestions("predict", "context", "she ") == []
    assert not (await room.run("predict", room.teacher)).private

    await room.press(question, question.buttons[0])  # now it cannot help her, but could help others
    chart = await room.run("predict")
    assert (chart.private, "What comes next" in chart) == (True, True)
    assert "round is open" in await room.mention("hello")
    assert "Start another once" in await room.run("play next-word")
    await room.press(question, "Reveal", room.teacher)
    assert not (await room.run("generate", room.bob)).private


async def test_a_round_left_open_stops_taking_votes_and_frees_the_model(room, monkeypatch):
    await room.train("Cats nap. Dogs nap.")
    question = await room.run("play next-word", room.teacher)
    later = time.time() + 11 * 60
    monkeypatch.setattr(time, "time", lambda: later)
    assert "vote is in" in await room.press(question, "nap", room.bob)  # nobody has looked yet
    assert not (await room.run("generate")).private
    assert "Voting has closed" in await room.press(question, "nap")
    assert "nap · 1 vote" in await room.press(question, "Reveal", room.teacher)


async def test_next_round_works_once_and_is_run_by_whoever_pressed_it(room):
    await room.train("Cats nap. Dogs nap.")
    reveal = await room.press(await room.run("play next-word"), "Reveal")
    second = await room.press(reveal, "Next round", room.bob)
    assert "already begun" in await room.press(reveal, "Next round", room.teacher)
    assert "Only a teacher" in await room.press(second, "Reveal")
    assert "The next word was" in await room.press(second, "Reveal", room.bob)
    assert "already begun" in await room.press(reveal, "Next round")


async def test_a_teacher_clears_the_scoreboard(room):
    await room.train("Cats nap. Dogs nap.")
    question = await room.run("play next-word")
    await room.press(question, "nap")
    reveal = await room.press(question, "Reveal")
    assert "ann · " in reveal
    reset = await room.run("teacher reset", room.teacher)
    await room.press(reset, "Clear the scoreboard instead", room.teacher)
    after = await room.press(await room.press(reveal, "Next round"), "Reveal")
    assert "ann · " not in after
    assert room.counts()


async def test_a_mention_of_the_bots_role_is_told_what_to_do(room, monkeypatch):
    role = room.env.bot.get_guild(room.school.id).get_role(room.staff.id)
    monkeypatch.setattr("discord.Guild.self_role", role)
    await room.ann.send(room.channel, f"{role.mention} hello")
    assert "mentioned my role" in room.channel.last_message.content
