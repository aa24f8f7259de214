"""/train"""

from functools import partial
from pathlib import PurePath

import aiohttp
import discord
from discord import ui
from discord.ext import commands

from bot.chat import Audience, Form, Name, Passage, Visit, action, run_action, slash
from bot.chat.messages import custom_id
from bot.core.adding import check_may_add
from bot.core.counting import Material
from bot.errors import UserError, shorten
from bot.ui import Card
from cogs.train.card import training_card
from cogs.train.training import Upload, train


class Train(commands.Cog):
    @slash(
        "Teach this channel's model. With no option, opens a form",
        Audience.EVERYONE,
        text="Some text to learn from",
        file="A text, Markdown, Word, PDF, EPUB, HTML, RTF or ODT file",
        corpus="A book or a text from the library",
    )
    async def train(
        self,
        visit: Visit,
        text: Passage | None = None,
        file: discord.Attachment | None = None,
        corpus: Name | None = None,
    ) -> Card | None:
        if visit.is_in_lesson and file is None and corpus is None:
            return await run_action(visit, "lesson-train", text)
        if text is None and file is None and corpus is None:
            await open_form(visit)
            return None
        typed = [] if text is None else [Material.typed(text)]
        await _train(visit, typed, [file] if file else [], corpus)
        return None


@action("form", Audience.SENDER)
async def open_form(visit: Visit) -> None:
    await check_may_add(visit.caller)
    form = ui.Modal(title="Teach the model", custom_id=custom_id("form-sent"))
    text = ui.TextInput[ui.Modal](
        custom_id="text", style=discord.TextStyle.long, required=False, max_length=4_000
    )
    for label, component in (
        ("Text, up to 4,000 characters", text),
        ("A name for that text", ui.TextInput(custom_id="title", required=False, max_length=60)),
        (
            "Or files, for anything longer",
            ui.FileUpload(custom_id="files", required=False, max_values=10),
        ),
    ):
        form.add_item(ui.Label(text=label, component=component))
    form.stop()  # the action below answers it, even after a restart
    await visit.delivery.show_form(form)


@action("form-sent", Audience.EVERYONE)
async def form_sent(visit: Visit, form: Form) -> None:
    text = form.texts.get("text", "")
    typed = [Material.typed(text, form.texts.get("title", ""))] if text.strip() else []
    await _train(visit, typed, form.files, None)


@action("learn", Audience.EVERYONE)
async def learn(visit: Visit, corpus: str) -> None:
    await _train(visit, [], [], corpus)


async def _train(
    visit: Visit, materials: list[Material], files: list[discord.Attachment], corpus: str | None
) -> None:
    caller = visit.caller
    uploads = [Upload(_name_of(file), file.size, partial(_download, file)) for file in files]
    corpora = [] if corpus is None else [corpus]
    training = await train(caller, materials, corpora, uploads, on_slow=visit.show_progress)
    added = [each.source for each in training.added if each.source]
    undo = range(min(added), max(added) + 1) if added else None
    await visit.send(training_card(visit.pen, training, undo))


def _name_of(file: discord.Attachment) -> str:
    """Discord rewrites a file's name, and keeps the sender's own as its title."""
    suffix = PurePath(file.filename).suffix
    return file.title.removesuffix(suffix) + suffix if file.title else file.filename


async def _download(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        name = shorten(file.filename, 60)
        raise UserError(f"Could not download {name} from Discord. Please send it again.") from None


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Train())
