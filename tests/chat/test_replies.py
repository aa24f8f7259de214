"""Playful replies, with the tiny listener."""

import re
import zlib

from tests.sources.books import gutenberg_file


async def test_a_reply_holds_its_subject_and_says_how_it_was_made(room):
    await room.run("train", corpus="austen-style")
    reply = await room.run("reply", message="ugh i lost my *maths* homework")
    assert re.search(r"\*\*[Yy]our maths homework\*\*", reply.raw)
    assert ("To ann" in reply, "ugh" in reply.text.split()) == (True, False)
    for button in ("Again", "Hotter"):
        reply = await room.press(reply, button)
        assert "our maths homework" in reply.sentence
    glance = await room.every_word(reply)
    assert "I took this as a remark, so I began at ‹remark›" in glance
    assert "‹remark› → " in glance
    assert "From Prattle's own answers" in await room.pick(glance, "1.")


async def test_thirty_who_send_the_same_message_get_different_answers(room):
    await room.run("train", corpus="austen-style")
    for message in ("pizza", "hello", "a joke"):
        assert len({(await room.run("reply", message=message)).sentence for _ in range(30)}) == 30


async def test_a_choice_has_a_winner_and_a_loser_and_again_keeps_both(room):
    await room.train("I adore them. I detest them.")
    reply = await room.run("reply", message="Cats or dogs?")
    for _ in range(3):
        winner, loser = re.findall(r"\*\*(.*?)\*\*", reply.raw.split("\n")[0])
        assert {winner.lower(), loser.lower()} == {"cats", "dogs"}
        assert reply.sentence.endswith((f"I detest {loser}.", f"I adore {loser}."))
        assert "as a choice, so I began at ‹choice›" in await room.press(reply, "Why these words?")
        reply = await room.press(reply, "Again")


async def test_the_sources_change_the_voice_but_a_poem_is_left_as_it_is(room):
    await room.train("I deduce a great deal from them.")
    remark = await room.run("reply", message="cheese")
    assert remark.sentence.endswith("I deduce a great deal from cheese.")
    poem = (await room.run("reply", message="a poem about cheese")).sentence.lower()
    assert ("cheese" in poem, "deduce" in poem) == (True, False)


async def test_why_goes_on_with_ones_own_last_subject(room):
    await room.train()
    await room.run("reply", message="pizza")
    await room.run("reply", room.bob, message="cheese")
    assert "pizza" in (await room.run("reply", message="why?")).sentence.lower()
    stranger = await room.run("reply", room.teacher, message="why?")
    assert "**" not in stranger.raw.split("\n")[0]


async def test_the_reply_arrow_goes_on_with_the_subject_that_it_points_at(room):
    await room.train()
    first = await room.mention("pizza")
    await room.mention("cheese")
    assert "pizza" in (await room.reply_arrow(first, "why?", room.bob)).sentence.lower()


async def test_a_masked_word_or_a_mention_is_never_the_subject(room):
    await room.train("Cats like them.")
    for message in ("shit", f"<@{room.bob.id}>", "my sh1t"):
        answer = (await room.run("reply", message=message)).raw.split("\n")[0]
        assert not re.search(r"\*\*|▒|@|Cats like", answer)


async def test_a_mention_is_answered_and_only_its_subject_is_kept(room):
    await room.train("Cats like them.")
    before = room.counts()
    reply = await room.mention("my hamster knows that the password was swordfish")
    assert reply.sentence.endswith("Cats like your hamster.")
    assert (await room.press(reply, "Again", room.bob)).private
    assert (await room.press(reply, "Again")).message.id == reply.message.id
    assert room.counts() == before
    bodies = await room.env.bot.services.activity.reader.execute("SELECT body FROM records")
    kept = b"".join(zlib.decompress(body) for (body,) in bodies)
    assert (b"hamster" in kept, b"swordfish" in kept + room.stored_bytes()) == (True, False)


async def test_chat_and_bots_get_no_answer(room):
    await room.ann.send(room.channel, "See Spot run.")
    robot = room.school.add_member(room.env.create_user("robot", bot=True))
    await robot.send(room.channel, room.env.bot.user.mention)
    assert len(room.channel.history()) == 2


async def test_an_untrained_channel_speaks_as_austen(room, settings):
    replies = [(await room.mention("pizza")).text for _ in range(5)]
    assert "speaking as Austen (from austen-style" in "".join(replies)
    settings.books_path.mkdir()
    (settings.books_path / "pg1342.txt").write_bytes(gutenberg_file())
    reply = await room.run("reply", message="any eggs?")
    assert "speaking as Jane Austen" in reply
    assert "eggs" in reply.sentence
    assert room.counts() == {}
