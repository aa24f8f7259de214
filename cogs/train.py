"""/train"""

import aiohttp
import discord
from discord import app_commands, ui
from discord.ext import commands

from bot.chat.actions import action, form_answers
from bot.chat.messages import custom_id
from bot.chat.options import described
from bot.chat.visit import Visit, attended
from bot.errors import UserError, shorten
from bot.ui.training import training_card
from bot.usecases.adding import check_unlocked, corpus_materials
from bot.usecases.care import check_for_distress
from bot.usecases.counting import Material
from bot.usecases.limits import check_size
from bot.usecases.removing import note_card
from bot.usecases.train import train

_SLOW_BYTES = 100_000


class Train(commands.Cog):
    @described(
        text="Some text to learn from",
        file="A text, Markdown, Word, PDF, EPUB, HTML, RTF or ODT file",
        corpus="A book or a text from the library",
    )
    @app_commands.command(description="Teach this channel's model. With no option, opens a form")
    @attended
    async def train(
        self,
        visit: Visit,
        text: str | None = None,
        file: discord.Attachment | None = None,
        corpus: str | None = None,
    ) -> None:
        if text is None and file is None and corpus is None:
            await open_form(visit)
            return
        typed = [] if text is None else [Material.typed(text)]
        await _train(visit, typed, [file] if file else [], corpus)


@action("form")
async def open_form(visit: Visit) -> None:
    await check_unlocked(visit.caller)
    form = ui.Modal(title="Teach the model", custom_id=custom_id("form-sent"))
    long = discord.TextStyle.long
    for label, component in (
        ("Text", ui.TextInput[ui.Modal](custom_id="text", style=long, required=False)),
        ("A name for that text", ui.TextInput(custom_id="title", required=False, max_length=60)),
        ("Or files", ui.FileUpload(custom_id="files", required=False, max_values=10)),
    ):
        form.add_item(ui.Label(text=label, component=component))
    form.stop()  # the action below answers it, even after a restart
    await visit.interaction.response.send_modal(form)


@action("form-sent")
async def form_sent(visit: Visit) -> None:
    visit.private = False
    answers, files = form_answers(visit.interaction)
    check_for_distress(visit.client.settings, answers)
    text = answers.get("text", "")
    typed = [Material.typed(text, answers.get("title", ""))] if text.strip() else []
    await _train(visit, typed, files, None)


@action("learn")
async def learn(visit: Visit, corpus: str) -> None:
    visit.private = False  # it changes the model for everyone
    await _train(visit, [], [], corpus)


async def _train(
    visit: Visit, materials: list[Material], files: list[discord.Attachment], corpus: str | None
) -> None:
    caller = visit.caller
    await check_unlocked(caller)
    name = shorten(files[0].filename, 60) if len(files) == 1 else "That set of files"
    size = sum(file.size for file in files)
    check_size(name, size, caller.services.settings.upload_mb)
    picked = [] if corpus is None else await caller.services.library.find(corpus)
    if size > _SLOW_BYTES or any(each.gutenberg for each in picked):
        caller.progress("Reading…")
        await visit.show_progress()
    # One person's uploads are in memory one at a time.
    async with caller.services.turn("uploading", caller.user):
        if corpus is not None:
            materials += await corpus_materials(caller, corpus)
        materials += [await _download(visit, file) for file in files]
        training = await train(caller, materials)
    added = [each.source for each in training.added if each.source]
    undo = range(min(added), max(added) + 1) if added else None
    message = await visit.send(training_card(visit.pen, training, undo))
    if message and added:
        await note_card(caller, message, added)


async def _download(visit: Visit, file: discord.Attachment) -> Material:
    name = shorten(file.filename, 60)
    visit.caller.progress(f"Fetching {name}…")
    try:
        return Material.file(file.filename, await file.read())
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        raise UserError(f"Could not download {name} from Discord. Please send it again.") from None


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Train())
