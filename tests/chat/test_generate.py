import asyncio
import re
from random import Random

import pytest

from bot.chat.options import _DESCRIPTIONS
from bot.safety.masking import mask_for
from bot.ui.pen import DiscordPen
from tests.classroom import reply_of


async def test_a_sentence_has_its_quiet_line_and_its_buttons(room):
    await room.train()
    reply = await room.run("generate", seed=1)
    assert reply.sentence in ("See Spot run.", "See Spot jump.")
    assert "after “see spot” it picked run, a 1 in 2 chance · normal temperature" in reply
    assert "trigram · seed 1" in await room.press(reply, "Why these words?")
    assert "temperature changes nothing" in reply
    assert "bigram and the trigram give the same" in reply
    assert reply.buttons[:4] == ["Again", "Colder", "Hotter", "Why these words?"]


async def test_buttons_work_after_a_restart(room):
    await room.run("train", corpus="hungry-hen")
    reply = await room.run("generate", prompt="the hen", model="bigram", seed=5)
    await room.restart()
    again = await room.press(reply, "Again", room.bob)
    assert again.sentence.startswith("The hen")
    assert again.private
    reply = await room.press(reply, "Hotter")
    assert "after “hen” it picked ‹stop›, with a chance of 32.2% · hot temperature" in reply
    assert "bigram · seed 5" in await room.press(reply, "Why these words?")
    reply = await room.press(reply, "Colder")
    cold = await room.press(await room.press(reply, "Colder"), "Colder")
    assert cold.sentence == "The hen ate a seed."
    assert "Colder" not in cold.buttons
    assert "hen → ate" in await room.every_word(cold)


async def test_the_explanation_at_a_glance_and_in_depth(room):
    await room.run("train", corpus="hungry-hen")
    reply = await room.run("generate", prompt="ate a", temperature="cool", seed=1)
    await room.train("The cow ate a seed.")  # the record must not change
    glance = await room.every_word(reply)
    assert glance.private
    assert "🎲 ate a → seed · 72.7%" in glance
    assert "🔒 a seed → ‹stop› · 100%" in glance
    assert "Longest copy: all of it, 4 tokens from The Hungry Hen" in glance

    step = await room.pick(glance, "3.")
    assert step.message.id == glance.message.id
    for shown in (
        "trigram table",
        "seed ×4 · 50% → 72.7% ← picked",
        "worm ×2 · 25% → 18.2%",
        "On 2 ten-sided dice it rolled 13.",
        "This word owns 00–72.",
        "__ate a seed__.",
        "From The Hungry Hen",
    ):
        assert shown in step
    assert "only choice" in await room.press(step, "Next word")
    assert "Word 3 of 4" in await room.press(step, "Previous word")
    assert "was given" in await room.press(step, "Previous word")
    assert "Longest copy" in await room.press(step, "All words")


async def test_a_long_explanation_is_paged(room):
    await room.train(" ".join(f"w{n}" for n in range(39)) + ".")
    glance = await room.every_word(await room.run("generate"))
    assert "Page 1 of 3" in glance
    last = await room.press(await room.press(glance, "Next"), "Next")
    assert "w37 w38 → ‹stop›" in last
    assert last.buttons == ["Previous", "The picture"]
    assert "Page 2 of 3" in await room.press(last, "Previous")


@pytest.mark.parametrize(
    ("prompt", "why"),
    [("run spot", "fell back to the bigram"), ("see zebras", "plain word frequencies")],
)
async def test_each_fall_back_is_shown(room, prompt, why):
    await room.train()
    reply = await room.run("generate", prompt=prompt, explain=True, seed=1)
    assert "Fell back: 1 step" in reply.followups[0]
    assert why in await room.pick(reply.followups[0], "3.")


async def test_the_lesson_method_shows_its_break_and_its_dead_end(room):
    await room.train()
    reply = await room.run("generate", method="lesson", prompt="spot sleeps", explain=True)
    assert reply.sentence.startswith("Spot sleeps // Spot")
    assert "leaves a break" in await room.pick(reply.followups[0], "3.")
    assert "dead-end" in await room.run("generate", method="lesson", prompt="cats sleep")


async def test_a_loop_is_explained(room):
    await room.train("Go on go on go on go home.")
    assert "Stopped in a loop" in await room.run("generate", temperature="cold", model="bigram")


async def test_private_stays_private(room):
    await room.train()
    reply = await room.run("generate", private=True, explain=True)
    assert reply.private
    assert reply.followups[0].private
    assert (await room.press(reply, "Again")).private


async def test_one_source_alone(room):
    await room.train("Cats nap.")
    await room.train("Dogs run. " * 30, who=room.bob)
    [choice] = await room.suggestions("generate", "source", "cats")
    reply = await room.run("generate", source=choice["value"])
    assert reply.sentence == (await room.press(reply, "Again")).sentence == "Cats nap."
    assert "No source here" in await room.run("generate", source=choice["value"] + "9")


async def test_an_untrained_channel_offers_training(room):
    reply = await room.run("generate")
    assert reply.private
    assert (await room.ann.click(reply.message, label="My own text…")).modal
    learnt = await room.press(reply, "See Spot")
    assert "Learnt!" in learnt
    assert not learnt.private


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"temperature": "-1"}, "not a temperature"),
        ({"temperature": "nan"}, "not a temperature"),
        ({"prompt": "a" * 6000}, "6,000 characters"),
        ({"prompt": "()"}, "no words"),
        ({"strategy": "top-k 0"}, "whole number"),
    ],
)
async def test_bad_options_are_named_in_private(room, options, cause):
    await room.train()
    reply = await room.run("generate", **options)
    assert reply.private
    assert cause in reply


async def test_temperatures_autocomplete(room):
    assert len(await room.suggestions("generate", "temperature")) == 5
    assert (await room.suggestions("generate", "temperature", "0.7"))[0]["value"] == "0.7"


async def test_very_long_words_fit_every_limit(room):
    await room.train(" ".join(f"{n}" + "_x" * 140 for n in range(20)) + ".")
    reply = await room.run("generate", sentences=10, explain=True)
    assert len(await reply.file("text.txt")) > 50_000
    assert "Where it learnt" in await room.pick(reply.followups[0], "9.")


async def test_users_text_stays_text(room):
    nasty = "@everyone <@123> <@&4> <#5> https://example.org/x discord.gg/abc #big ```x``` ||y||"
    name = "# [a](https://example.org) `@here`.txt"
    learnt = await room.run("train", file=(name, f"{nasty}.".encode()))
    reply = await room.run("generate", explain=True)
    step = await room.pick(reply.followups[0], "5.")
    error = await room.run("train", corpus="[a](https://b.org)")
    for shown in (learnt, reply, reply.followups[0], step, error):
        assert not re.search(
            r"@(everyone|here)|<[@#][&\d]|://|discord\.gg|(?<!\\)\[|^#+ ", shown.raw, re.M
        )
    sent = [r.json.get("data", r.json) for r in room.env.http_requests if isinstance(r.json, dict)]
    assert {str(body["allowed_mentions"]) for body in sent} == {"{'parse': []}"}


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        (
            "  # big\n- item\n1. one\n-# small\n> quote",
            "  \\# big\n\\- item\n1\\. one\n\\-# small\n\\> quote",
        ),
        ("a\u202eb <t:1:R>", "ab \\<\u200bt:1:R\\>"),
        ("<:cat_face:123> a_b", "<:cat_face:123> a\\_b"),
    ],
)
def test_escaping(text, escaped):
    assert DiscordPen(mask_for(None)).text(text) == escaped


async def test_discord_and_the_terminal_write_the_same(room, prattle):
    await room.run("train", corpus="austen-style")
    reply = await room.run("generate", seed=7, temperature="hot", sentences=2)
    arguments = (
        "generate",
        "--channel",
        room.channel.id,
        "--seed",
        7,
        "--temperature",
        "hot",
        "--sentences",
        2,
    )
    assert (await asyncio.to_thread(prattle.json, *arguments))["text"] == reply.sentence


async def test_a_bug_is_reported_in_private_and_logged_without_the_users_text(
    room, monkeypatch, caplog
):
    def broken(*arguments):
        raise ValueError(arguments)

    await room.train()
    sentence = await room.run("generate")
    monkeypatch.setattr("bot.core.writing.generate_run", broken)
    monkeypatch.setattr("bot.core.adding.count_material", broken)
    form = await room.ann.slash(room.channel, "train")
    secret = "swordfish"
    for reply in (
        await room.run("generate", prompt=secret),
        await room.press(sentence, "Again"),
        reply_of(await room.ann.submit_modal(form, {"text": secret})),
    ):
        assert reply.private
        assert "went wrong" in reply
    assert caplog.text.count("Unexpected ValueError") == 3
    assert secret not in caplog.text
    caplog.clear()


async def test_commands_are_synced_only_when_they_changed(room, monkeypatch):
    def syncs():
        return sum(
            r.method == "PUT" and r.path.endswith("/commands") for r in room.env.http_requests
        )

    await room.restart()
    assert syncs() == 1
    monkeypatch.setitem(_DESCRIPTIONS, "seed", "New")
    await room.restart()
    assert syncs() == 2
    intents = room.env.bot.intents
    assert not (intents.message_content or intents.members or intents.presences)


@pytest.mark.settings(user_saved_mb=2)
async def test_what_one_user_can_have_saved_is_bounded(room):
    dice = Random(1)
    words = ["".join(dice.choices("bcdfghjklm", k=990)) for _ in range(400)]
    await room.run(
        "train",
        file=(
            "long.txt",
            " ".join(
                w + "." * (dice.random() < 0.03) for w in dice.choices(words, k=9_000)
            ).encode(),
        ),
    )
    await room.run("train", file=("short.txt", " ".join([*words[:30], "."]).encode()))
    theirs = await room.run("generate", room.bob, source="short.txt")
    game = await room.run("play next-word")
    await room.press(game, game.buttons[0])
    assert "could not be saved" in await room.run(
        "generate", source="long.txt", model="bigram", seed=1, sentences=10
    )
    replies = [await room.run("generate", source="short.txt") for _ in range(150)]
    sql = "SELECT total(length(body)) FROM records WHERE author = ?"
    [(held,)] = await room.env.bot.services.activity.reader.execute(sql, room.ann.id)
    assert 1_000_000 < held <= 2_000_000
    assert "expired" in await room.press(replies[0], "Why these words?")
    for kept in (replies[-1], theirs):
        assert "Longest copy" in await room.press(kept, "Why these words?")
    assert "1 vote" in await room.press(game, "Reveal")
