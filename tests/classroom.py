"""A simulated class with the real bot in it, and the real terminal command."""

import json
import sqlite3
from contextlib import closing

import discord

from bot.app import create_bot

SEE_SPOT = "See Spot run. See Spot jump."


class Reply:
    """A message from the bot. Making one checks it against Discord's limits."""

    def __init__(self, message, followups=()):
        self.message = message
        self.followups = [Reply(each) for each in followups]
        self.content = message.content or ""
        embeds = [f"{embed.title}\n{embed.description}" for embed in message.embeds]
        self.raw = "\n".join([self.content, *embeds]).strip()
        self.text = self.raw.replace("**", "").replace("\\", "").replace("\u200b", "")
        assert len(self.content.encode("utf-16-le")) <= 2 * 2000
        assert all(
            len(embed.description) <= 4096 and len(embed) <= 6000 for embed in message.embeds
        )
        assert "does not fit in one message" not in self.raw
        assert self.raw.count("```") % 2 == 0

    @property
    def private(self):
        return self.message.flags.ephemeral

    @property
    def chart(self):
        """The picture's alt text."""
        return " ".join(each.description or "" for each in self.message.attachments)

    @property
    def sentence(self):
        return self.text.split("\n-# ")[0]

    @property
    def controls(self):
        rows = [row if isinstance(row, dict) else row.to_dict() for row in self.message.components]
        return [control for row in rows for control in row["components"]]

    @property
    def buttons(self):
        return [
            each["label"] for each in self.controls if "label" in each and not each.get("disabled")
        ]

    @property
    def options(self):
        return {o["label"]: o["value"] for each in self.controls for o in each.get("options", [])}

    async def file(self, name):
        [attachment] = [each for each in self.message.attachments if each.filename == name]
        return await attachment.read()

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return self.text


class Classroom:
    def __init__(self, env, settings):
        self.env, self.settings = env, settings
        self.school = env.create_guild("School")
        self.channel = self.school.create_text_channel("english")
        self.other_channel = self.school.create_text_channel("history")
        self.staff = self.school.create_role(
            "Staff", permissions=discord.Permissions(manage_channels=True)
        )
        self.teacher = self.school.add_member(env.create_user("teacher"), roles=[self.staff])
        self.ann, self.bob = self.student("ann"), self.student("bob")

    def student(self, name):
        return self.school.add_member(self.env.create_user(name))

    async def thread(self, name="group", kind=discord.ChannelType.public_thread):
        channel = self.env.bot.get_channel(self.channel.id)
        made = await channel.create_thread(name=name, type=kind)
        await self.env.settle()
        return next(thread for thread in self.channel.threads if thread.id == made.id)

    async def run(self, command, /, who=None, where=None, **options):
        return reply_of(await (who or self.ann).slash(where or self.channel, command, **options))

    async def train(self, text=SEE_SPOT, **more):
        reply = await self.run("train", text=text, **more)
        assert "Learnt!" in reply
        return reply

    async def press(self, reply, label, who=None):
        return reply_of(await (who or self.ann).click(reply.message, label=label))

    async def pick(self, reply, label, who=None):
        starting = [value for shown, value in reply.options.items() if shown.startswith(label)]
        [value] = [reply.options[label]] if label in reply.options else starting
        return reply_of(await (who or self.ann).select(reply.message, [value]))

    async def every_word(self, sentence):
        return await self.press(await self.press(sentence, "Why these words?"), "List every word")

    async def forget(self, who=None):
        return await self.press(await self.run("forget-me", who), "Forget me", who)

    async def mention(self, text, who=None):
        await (who or self.ann).send(self.channel, f"{self.env.bot.user.mention} {text}")
        return Reply(self.channel.last_message)

    async def reply_arrow(self, reply, text, who=None):
        await (who or self.ann).send(self.channel, text, reply_to=reply.message)
        return Reply(self.channel.last_message)

    def now_shows(self, reply, where=None):
        """A public message, as it stands after any edits."""
        history = (where or self.channel).history()
        [message] = [each for each in history if each.id == reply.message.id]
        return Reply(message)

    async def suggestions(self, command, option, typed=""):
        return await self.ann.autocomplete(self.channel, command, option, typed)

    async def restart(self):
        await self.env.bot.close_services()
        await self.env.restart_bot(create_bot(self.settings))

    def counts(self, view="trigrams", where=None):
        return read_view(self.settings.database_path, view, (where or self.channel).id)

    def stored_bytes(self):
        """Both databases and their journals."""
        folder = self.settings.database_path.parent
        return b"".join(p.read_bytes() for p in [*folder.glob("*.db"), *folder.glob("*.db-wal")])


def reply_of(result):
    messages = [message for message in (result.response, *result.followups) if message]
    return Reply(messages[0], messages[1:])


def read_view(database, view, channel):
    with closing(sqlite3.connect(database)) as connection:
        rows = connection.execute(f"SELECT * FROM {view} WHERE channel = ?", (channel,)).fetchall()
    return {" ".join(words): count for _, *words, count in rows}


class Terminal:
    def __init__(self, main, capsys):
        self.main, self.capsys = main, capsys

    def attempt(self, *arguments):
        code = self.main([str(argument) for argument in arguments])
        return code, *self.capsys.readouterr()

    def __call__(self, *arguments):
        code, out, err = self.attempt(*arguments)
        assert code == 0, err
        return out

    def json(self, *arguments):
        return json.loads(self(*arguments, "--json"))

    def fails(self, *arguments):
        code, out, err = self.attempt(*arguments)
        assert (code != 0, out, err.count("\n")) == (True, "", 1)
        return err
