"""SimCord's HTML, scripts and styles, changed by patches.toml on their way to the browser."""

import tomllib
from pathlib import Path
from typing import Any

from simcord import ChannelHandle
from simcord.preview import Preview
from simcord.preview._server import PreviewServer

_FOLDER = Path(__file__).parent
PATCHES = tomllib.loads((_FOLDER / "patches.toml").read_text(encoding="utf-8"))
_STYLE = (_FOLDER / "style.css").read_text(encoding="utf-8")


class PatchedServer(PreviewServer):
    def __init__(self, preview: Preview, port: int, rooms: list[ChannelHandle]) -> None:
        super().__init__(preview, port)
        self._options = "".join(
            f'<option value="{room.id}">{"↳" if room.is_thread else "#"} {room.name}</option>'
            for room in rooms
        )

    async def _static(self, request: Any) -> Any:
        response = await super()._static(request)
        name = self._STATIC_FILES[request.path]
        for patch in PATCHES.get(name, []):
            new = patch["write"].replace("$FOUND", patch["find"]).replace("$ROOMS", self._options)
            response.text = response.text.replace(patch["find"], new)
        if name == "preview.css":
            response.text += _STYLE
        return response
