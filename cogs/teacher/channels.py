"""Which channels and threads a teacher may read from."""

import discord
from discord import app_commands

from bot.chat.client import Client

AnyChannel = app_commands.AppCommandChannel | app_commands.AppCommandThread


class WithAModel(app_commands.Transformer[Client]):
    """Offers only channels in which a command can be typed: no category, and no forum."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        names = "text news voice public_thread private_thread news_thread".split()
        return [discord.ChannelType[name] for name in names]

    async def transform(self, interaction: discord.Interaction, value: AnyChannel) -> AnyChannel:
        return value


async def can_see(interaction: discord.Interaction, channel: AnyChannel) -> bool:
    """Discord sends the user's own permissions with a channel. A private thread needs more."""
    if channel.guild_id != interaction.guild_id or not channel.permissions.view_channel:
        return False
    if (
        not isinstance(channel, app_commands.AppCommandThread)
        or channel.type is not discord.ChannelType.private_thread
    ):
        return True
    # The bot cannot list the members of a thread that it is not in.
    is_theirs = channel.permissions.manage_threads or channel.owner_id == interaction.user.id
    return is_theirs or await _is_in(interaction, channel.id)


async def visible_thread(interaction: discord.Interaction, number: str) -> discord.Thread | None:
    """None if the teacher cannot see it."""
    client = interaction.client
    try:
        thread = client.get_channel(int(number)) or await client.fetch_channel(int(number))
    except (discord.NotFound, discord.Forbidden):
        return None
    assert isinstance(thread, discord.Thread)
    is_open_to_them = not thread.is_private() or interaction.permissions.manage_threads
    return thread if is_open_to_them or await _is_in(interaction, thread.id) else None


async def _is_in(interaction: discord.Interaction, thread: int) -> bool:
    try:
        await interaction.client.http.get_thread_member(thread, interaction.user.id)
    except (discord.NotFound, discord.Forbidden):
        return False
    return True
