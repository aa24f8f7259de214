"""Each guard, tried on every command in the tree. A new command is covered with no edit here."""

import asyncio
import json
import re
from dataclasses import replace

import discord
import pytest

from bot.chat import Audience
from bot.chat.features import declared_commands
from bot.chat.messages import Message
from bot.core.adding import add_sources
from bot.core.counting import Material
from bot.errors import UserError
from bot.ui import Card
from cogs.privacy.forgetting import forget
from cogs.train.training import Upload, train
from tests.chat.test_care import is_care
from tests.classroom import SEE_SPOT, Reply
from tests.reference import terminal_commands
from tests.tiny_transformer import write_transformer

COMMANDS = declared_commands()
# A string option is free text unless it is one of these, which only name something.
NAMES = {"source", "temperature", "strategy", "corpus", "add", "allow"}
each_command = pytest.mark.parametrize("name", COMMANDS)


def free_text_options(name):
    return [
        each.name
        for each in COMMANDS[name].parameters
        if each.type is discord.AppCommandOptionType.string
        and not each.choices
        and each.name not in NAMES
    ]


def options_for(room, name, text):
    """Enough to make it run, with `text` wherever text can go."""
    needed = {
        "source": "1",
        "weight": 2,
        "enabled": True,
        "lesson": 1,
        "channel": room.other_channel,
    }
    options = {
        each.name: needed.get(each.name) for each in COMMANDS[name].parameters if each.required
    }
    return options | dict.fromkeys(free_text_options(name), text)


async def train_everywhere(room, word):
    """The word is in every sentence and in the title: here, in a thread and in another channel."""
    write_transformer(room.settings.transformer_path)
    text = "The _ is here. The _ ran off. My dog is _. I like them, _. A _ is gone.".replace(
        "_", word
    )
    for place in (room.channel, await room.thread(), room.other_channel):
        await room.run("train", room.bob, place, file=(f"{word}.txt", text.encode()))


async def cards_of(room, name, who, text, where=None):
    """Its answer, and what each of that answer's buttons and its menu give."""
    options = options_for(room, name, text)
    first = await room.run(name, who, where, **options)
    cards = [first, *first.followups]
    for label in [*first.buttons, *list(first.options)[:1]]:
        again = await room.run(name, who, where, **options)
        if label in again.buttons and label != "My own text…":  # that one opens a form
            cards.append(await room.press(again, label, who))
        elif again.options:
            cards.append(await room.pick(again, next(iter(again.options)), who))
    return cards


async def everything_in(card):
    files = [await each.read() for each in card.message.attachments]
    return f"{card.raw} {card.controls} {card.chart} {files}".lower()


@pytest.fixture
def pictures_as_text(monkeypatch):
    """A picture or a PDF comes as the words that it would have shown."""
    monkeypatch.setattr("bot.chat.messages.draw", lambda picture: json.dumps(picture.data).encode())
    monkeypatch.setattr("bot.chat.messages.print_pdf", repr_of_the_pages)


def repr_of_the_pages(template, data):
    return repr(data).encode()


@each_command
async def test_a_rude_word_is_masked(room, pictures_as_text, name):
    await train_everywhere(room, "shit")
    for card in await cards_of(room, name, room.teacher, "shit"):
        assert "shit" not in await everything_in(card)


@each_command
async def test_a_public_card_is_blanked_when_its_source_goes(room, pictures_as_text, name):
    await train_everywhere(room, "quokka")
    await room.run(name, room.teacher, **options_for(room, name, "the"))
    await room.forget(room.bob)
    for message in room.channel.history(viewer=room.ann):
        assert "quokka" not in await everything_in(Reply(message))


@pytest.mark.parametrize(
    ("name", "option"), [(name, option) for name in COMMANDS for option in free_text_options(name)]
)
async def test_free_text_is_checked_for_danger(room, prattle, name, option):
    await room.train()
    stored = room.stored_bytes()
    card = await room.run(name, room.teacher, **{option: "i get bullied"})
    assert (card.private, is_care(card.raw), room.stored_bytes()) == (True, True, stored)
    if name in dict(terminal_commands()):
        typed = [*name.split(), f"--{option}", "i get bullied"]
        assert is_care("".join((await asyncio.to_thread(prattle.attempt, *typed))[1:]))


@pytest.mark.parametrize("name", [name for name in COMMANDS if re.match("teacher |lesson ", name)])
async def test_a_teachers_command_checks_for_itself(room, monkeypatch, name):
    await room.train()
    # A server can show the command to anyone. Here the teacher lacks the permission.
    monkeypatch.setattr(discord.Interaction, "permissions", discord.Permissions.none())
    assert "Only a teacher" in await room.run(name, room.teacher, **options_for(room, name, "a"))


@pytest.mark.parametrize(
    "name", [name for name in COMMANDS if not re.match("teacher |lesson |forget", name)]
)
async def test_under_a_lock_a_student_changes_no_model(room, name):
    await room.train()
    empty, before = await room.thread(), room.counts()
    await room.run("teacher lock", room.teacher)
    for place in (room.channel, empty):
        await cards_of(room, name, room.ann, "see", place)
    assert (room.counts(), room.counts(where=empty)) == (before, {})


@pytest.mark.parametrize(
    "name",
    [
        name
        for name, command in COMMANDS.items()
        if command.extras["audience"] in (Audience.LOOK_UP, Audience.CLASS)
        and name not in ("model sources", "lab facts")  # these two do not read the model
    ],
)
async def test_a_student_votes_before_using_the_model(room, name):
    await room.train()
    write_transformer(room.settings.transformer_path)
    await room.press(
        await room.run("lab transformer", room.teacher), "Open to students", room.teacher
    )
    await room.run("play next-word", room.teacher)
    assert "Vote first" in await room.run(name, **options_for(room, name, "see"))


@pytest.mark.settings(channel_text_mb=0.03)
async def test_a_copy_keeps_to_the_storage_limit(room, prattle):
    """The terminal is under no limit, so it can make a channel that is over it."""
    two = ("train", "--text", SEE_SPOT, "--text", "Cats nap.", "--channel", room.channel.id)
    await asyncio.to_thread(prattle, *two)
    thread = await room.thread()
    adopted = await room.press(
        await room.run("generate", where=thread), "Use the parent channel's sources"
    )
    copied = await room.run("teacher copy", room.teacher, thread, channel=room.channel)
    assert all("stored text for one channel" in card for card in (adopted, copied))
    assert room.counts(where=thread) == {}


async def test_an_upload_that_was_queued_before_forgetting_is_refused(caller):
    is_fetching, may_finish = asyncio.Event(), asyncio.Event()

    async def slowly():
        is_fetching.set()
        await may_finish.wait()
        return b"Quokkas hop."

    training = asyncio.create_task(train(caller, [], uploads=[Upload("diary.txt", 12, slowly)]))
    await is_fetching.wait()
    await forget(caller, caller.user)
    may_finish.set()
    with pytest.raises(UserError, match="asked to be forgotten"):
        await training
    assert await add_sources(replace(caller, started=float("inf")), [Material.typed("Later.")])


@pytest.mark.parametrize(("title", "limit"), [("", 2_000), ("A title", 4_096)])
def test_a_card_that_is_too_long_is_cut_to_fit(title, limit):
    parts = Message(Card(title, ["```", *["😀" * 50] * 100, "```"])).parts()
    text = parts["embeds"][0].description if title else parts["content"]
    assert limit - 200 < len(text.encode("utf-16-le")) / 2 <= limit
    assert text.endswith("\n```\n*The rest does not fit in one message.*")
