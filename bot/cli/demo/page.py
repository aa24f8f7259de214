"""SimCord's preview, which is made to inspect one channel, as a page that a class can use.

This overrides private methods, so SimCord's version is pinned.
"""

import asyncio
import re
from collections.abc import Mapping
from functools import partial
from typing import Any, cast

from markdown_it.rules_inline.state_inline import Scanned, StateInline
from simcord import Env, SetupError
from simcord.preview import Preview

from bot.chat.client import Client
from bot.chat.commands import commands_in
from bot.chat.typed import read_command
from bot.cli.demo.files import PatchedServer
from bot.cli.demo.school import School
from bot.errors import UserError
from bot.safety.masking import mask_for
from bot.ui import DiscordPen

_MENTION = re.compile(r"@prattle\b", re.IGNORECASE)
_scan_as_commonmark = StateInline.scanDelims


class Page(Preview):
    def __init__(self, env: Env, school: School, port: int) -> None:
        super().__init__(
            env,
            school.rooms[0],
            tuple(school.people),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=port,
        )
        self._home = school.rooms[0]
        self._rooms = {room.id: room for room in school.rooms}
        self._server = PatchedServer(self, port, school.rooms)
        StateInline.scanDelims = _scan_as_discord  # type: ignore[method-assign,assignment]

    async def show_progress(self) -> None:
        """Runs for ever. Left alone, SimCord shows nothing of a command until it has ended."""
        while True:
            await asyncio.sleep(1)
            if self._action_page and self._active_action and self._active_action.dispatched:
                self._publish(self._action_page)

    async def close(self) -> None:
        if self._active_task:
            self._active_task.cancel()  # or Ctrl+C would wait for a download
        await super().close()

    def _open_page(self, viewer_id: Any = None, target_id: Any = None) -> Any:
        self.channel = self._home
        return super()._open_page(viewer_id, target_id)

    def _prepare_action(self, page: Any, kind: str, body: Mapping[str, Any]) -> Any:
        """`page` is one browser tab. Actions run one at a time, each in its own tab's room."""
        if kind == "viewer":
            page.channel_id = self._rooms[int(body["room"])].id
        self.channel = self._rooms[page.channel_id]
        if kind in ("run_command", "send_message"):
            page.window_end_id = None  # back from earlier messages, to where the answer will be
        if kind == "send_message" and body["content"].lstrip().startswith("/"):
            return partial(self._run_typed_command, page, body["content"])
        if kind == "send_message":  # Discord's own message box makes a mention of a typed name
            mention = f"<@{self.env.backend.bot_user.id}>"
            body = {**body, "content": _MENTION.sub(mention, body["content"])}
        return super()._prepare_action(page, kind, body)

    async def _run_typed_command(self, page: Any, line: str, action: Any, cursor: int) -> Any:
        """A command that was typed straight through, as the docs print it."""
        bot = cast(Client, self.env.bot)
        try:
            name, options = read_command(line, commands_in(bot.tree))
            running = page.viewer.slash(self.channel, name, **options)
            return await self._run_interaction_action(page, action, cursor, running)
        except (UserError, SetupError) as error:
            room = bot.get_partial_messageable(self.channel.id)
            await room.send(DiscordPen(mask_for(None)).text(str(error), 300))
            self._publish(page)
            return self._finish_action(page, action, "settled", cursor)


def _scan_as_discord(state: StateInline, start: int, can_split_word: bool) -> Scanned:
    """In Discord, ** and __ work beside anything. In CommonMark, run**.** is not bold."""
    marks = _scan_as_commonmark(state, start, can_split_word)
    return Scanned(can_open=True, can_close=True, length=2) if marks.length == 2 else marks
