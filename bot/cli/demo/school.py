"""The demo's server: a trained channel to play in, and an empty one for the lessons."""

from dataclasses import dataclass
from typing import cast

import click
import discord
from simcord import ChannelHandle, Env, MemberActor

from bot.chat.client import Client
from bot.core import Caller
from bot.core.adding import add_sources, corpus_materials
from bot.store.sources import Place


@dataclass(frozen=True)
class School:
    """A visitor starts as the first person, in the first room."""

    people: list[MemberActor]
    rooms: list[ChannelHandle]


async def open_school(env: Env) -> School:
    assert env.bot.user
    await env.bot.user.edit(username="Prattle")
    # The page cannot show a DM. With DMs shut, the bot answers a worrying mention in the channel.
    env.inject_error("POST", "/users/@me/channels", status=403, code=50007, times=None)
    server = env.create_guild("Prattle School")
    staff = server.create_role("Teacher", permissions=discord.Permissions(manage_channels=True))
    teacher = server.add_member(env.create_user("teacher"), roles=[staff])
    students = [server.add_member(env.create_user(f"student{n}")) for n in (1, 2, 3)]
    playground = server.create_text_channel("playground", topic="Type / or @Prattle hello")
    lessons = server.create_text_channel("class", topic="For the lessons: /lesson start")
    await env.settle()
    channel = env.bot.get_channel(lessons.id)
    assert isinstance(channel, discord.TextChannel)
    for n in (1, 2, 3):
        await channel.create_thread(name=f"group-{n}", type=discord.ChannelType.public_thread)

    # With no card, whose Undo would let a newcomer empty the playground by mistake.
    librarian = Caller(cast(Client, env.bot).services, Place(str(playground.id), server.id))
    await add_sources(librarian, await corpus_materials(librarian, "austen-style"))
    await _act(students[0], playground, "generate")
    await _act(students[1], playground, "reply", message="Do you like pizza?")
    return School([teacher, *students], [playground, lessons, *lessons.threads])


async def _act(person: MemberActor, room: ChannelHandle, command: str, **options: str) -> None:
    """Run a command, and show it in the terminal too."""
    typed = [f"{name}:{value}" for name, value in options.items()]
    click.secho(" ".join([f"\n{person.name}: /{command}", *typed]), bold=True)
    message = (await person.slash(room, command, **options)).response
    assert message
    embeds = [f"{embed.title}\n{embed.description}" for embed in message.embeds]
    text = "\n".join([message.content or "", *embeds]).strip()
    for markup in ("*", "-# ", "`", "\\"):
        text = text.replace(markup, "")
    click.echo(text + "\n")
