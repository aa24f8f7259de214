"""Discord's JSON, with only the fields that discord.py needs."""

import discord

SNOWFLAKE = 1_456_000_000_000_000_000  # as long as a real id, and too long for a float
APPLICATION, SERVER, CHANNEL = (SNOWFLAKE + number for number in (900, 800, 700))
PRIVATE = discord.MessageFlags(ephemeral=True).value
_LONG_AGO = "2020-01-01T00:00:00+00:00"


def user(number):
    return {"id": str(number), "username": f"user{number}", "discriminator": "0", "avatar": None}


def member(number):
    return {"user": user(number), "roles": [], "flags": 0, "joined_at": _LONG_AGO}


BOT = user(APPLICATION) | {"bot": True}
APPLICATION_INFO = {
    "id": str(APPLICATION),
    "name": "Prattle",
    "description": "",
    "icon": None,
    "bot_public": False,
    "bot_require_code_grant": False,
    "owner": user(1),
    "verify_key": "",
    "flags": 0,
}


def channel(number):
    return {
        "id": str(number),
        "guild_id": str(SERVER),
        "type": discord.ChannelType.text.value,
        "name": f"room-{number}",
        "position": 0,
    }


def ready(shard, gateway):
    return {
        "user": BOT,
        "guilds": [{"id": str(SERVER), "unavailable": True}],
        "session_id": f"shard-{shard[0]}",
        "resume_gateway_url": gateway,
        "shard": shard,
    }


def message(number, channel_id, parts):
    return {
        "id": str(number),
        "channel_id": str(channel_id),
        "author": BOT,
        "type": 0,
        "timestamp": _LONG_AGO,
        "edited_timestamp": None,
        "content": parts.get("content") or "",
        "embeds": parts.get("embeds") or [],
        "components": parts.get("components") or [],
        "flags": parts.get("flags", 0),
        "attachments": [],
    }


def attachment(number, name, size, url):
    return {"id": str(number), "filename": name, "size": size, "url": url, "proxy_url": url}


def command(name, values, attachments):
    """`name` may end with a subcommand, as in "model show"."""
    kinds = {str: 3, int: 4, bool: 5, float: 10}
    options = [{"name": key, "type": kinds[type(v)], "value": v} for key, v in values.items()]
    options += [{"name": key, "type": 11, "value": file["id"]} for key, file in attachments.items()]
    top, *subcommands = name.split()
    for subcommand in subcommands:
        options = [{"name": subcommand, "type": 1, "options": options}]
    resolved = {"attachments": {file["id"]: file for file in attachments.values()}}
    return {"id": "1", "name": top, "type": 1, "options": options, "resolved": resolved}


def interaction(number, kind, data, user_id, channel_id, is_teacher):
    permissions = discord.Permissions(view_channel=True, manage_channels=is_teacher)
    return {
        "id": str(number),
        "token": str(number),
        "application_id": str(APPLICATION),
        "type": kind.value,
        "version": 1,
        "data": data,
        "guild_id": str(SERVER),
        "channel": channel(channel_id),
        "attachment_size_limit": 10_000_000,
        "member": member(user_id) | {"permissions": str(permissions.value)},
    }


def members_chunk(request):
    members = [member(each) for each in request["user_ids"][:100]]
    only_one = {"chunk_index": 0, "chunk_count": 1, "nonce": request["nonce"]}
    return {"guild_id": str(SERVER), "members": members, **only_one}
