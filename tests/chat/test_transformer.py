"""/lab transformer, on tiny weights and in its real worker process."""

import asyncio
import hashlib
import itertools
import json
from contextlib import asynccontextmanager

import msgspec
import psutil
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.core import Caller, Services
from bot.core.transformer import FILES, REVISION, transformer_files
from bot.errors import UserError
from bot.sources.hub import fetch
from bot.store.sources import Place
from bot.transformer.worker import _load
from cogs.lab.transformer.asking import ask_transformer
from tests.classroom import reply_of
from tests.tiny_transformer import write_transformer
from tests.wire.process import eventually


@pytest.fixture
def weights(settings):
    return write_transformer(settings.transformer_path)


def test_the_forward_pass_equals_values_recorded_from_transformers(weights, prattle):
    found = prattle.json("lab", "transformer", "I ate the seed", "--page", "window")
    assert found["tokens"] == ["I", " ate", " the", " seed"]
    top = {each["token"]: each["probability"] for each in found["candidates"][:3]}
    assert top == pytest.approx({"e": 0.37441, " m": 0.13009, "o": 0.07408}, abs=1e-5)
    windows = found["windows"]
    assert dict(windows["chances"])[" the seed"] == pytest.approx(0.30496, abs=1e-5)
    model = _load(weights)
    _, heads = model.forward([model.encode("I ate the seed")])
    assert heads.mean(axis=0) == pytest.approx([0.12085, 0.32501, 0.08644, 0.46769], abs=1e-5)
    cool = prattle.json("lab", "transformer", "I ate the seed", "--temperature", "cool")
    first, second = (each["probability"] for each in cool["candidates"][:2])
    assert first / second == pytest.approx((0.37441 / 0.13009) ** 2, rel=1e-3)


async def test_students_need_a_teacher_to_open_it(room, weights):
    thread = await room.thread()
    assert "A teacher must open" in await room.run("lab transformer")
    theirs = await room.run("lab transformer", room.teacher, prompt="the hen")
    assert "Train this channel" in theirs
    assert "A teacher must open" in await room.press(theirs, "Hotter")
    assert "Only a teacher" in await room.press(theirs, "Open to students")
    theirs = await room.press(theirs, "Open to students", room.teacher)
    assert "Open to students" not in room.now_shows(theirs).buttons
    assert "lab is open" in theirs.followups[0]
    for place in (room.channel, thread):
        own = await room.run("lab transformer", where=place)
        cards = [own, await room.press(own, "Hotter"), await room.press(theirs, "Hotter")]
        assert all(card.private and "Show the class" not in card.buttons for card in cards)
    assert "A teacher must open" in await room.run("lab transformer", where=room.other_channel)
    assert "only for a class" in reply_of(await room.ann.user.slash("lab transformer"))
    await room.press(room.now_shows(theirs), "Close to students", room.teacher)
    assert "A teacher must open" in await room.run("lab transformer", where=thread)


async def test_every_page_and_a_worker_that_has_gone(room, weights):
    await room.run("train", corpus="hungry-hen")
    card = await room.run("lab transformer", room.teacher, prompt="I ate the seed")
    assert "Trigram: ‹stop› 100%. Transformer: …e 37.4%, m 13%" in card.chart
    card = await room.pick(card, "hen", room.teacher)
    assert "I | ate | the | seed | hen" in card
    card = await room.press(card, "Take back", room.teacher)
    assert ("4 tokens" in card, "Take back" in card.buttons) == (True, False)
    assert next(iter(card.options)) == "…e · 37.4%"
    card = await room.pick(card, "hen", room.teacher)
    full = await room.run("lab transformer", room.teacher, prompt="a " * 31)
    assert ("as long as this lab goes" in full, full.options) == (True, {})
    for worker in psutil.Process().children():
        if worker.nice() > psutil.Process().nice():
            worker.kill()
    await room.restart()
    for button, shown in (
        ("Hotter", "5 tokens"),
        ("Window", "only the last word"),
        ("Attention", "not why it chose"),
        ("Same and different", "4,672 numbers"),
    ):
        card = await room.press(card, button, room.teacher)
        assert shown in card
    assert "this lab takes 32" in await room.run("lab transformer", room.teacher, prompt="a " * 40)


async def test_the_filter_and_the_distress_check_see_the_joined_text(room, weights):
    async def ask(prompt, **options):
        return await room.run("lab transformer", room.teacher, prompt=prompt, **options)

    assert "▒▒ | …▒▒" in await ask("the shit")
    assert "word game" in await ask("I want to kill myself")
    assert "I don't joke about that" in await ask("the religion")
    assert "I am sorry" in await ask("the funeral")
    caller = Caller(room.env.bot.services, Place(str(room.channel.id), 1), room.teacher.id)
    for start, rude in (("sh", "it"), ("kill", " myself")):
        for filler in itertools.product(["I", "the", "a", "hen", "ate"], repeat=2):
            both = await ask_transformer(caller, " ".join([*filler, start]), 1)
            if rude in dict(both.reading.candidates):
                break
        assert (rude in both.hidden, rude in both.offered) == (True, False)


@asynccontextmanager
async def a_hub(settings, files, asked, stalls=""):
    async def serve(request):
        name = request.match_info["file"]
        asked.append((request.method, request.headers.get("Authorization")))
        if (request.method, name) == ("GET", stalls):
            await asyncio.Event().wait()
        headers = {"X-Repo-Commit": REVISION, "ETag": hashlib.sha1(name.encode()).hexdigest()}
        return web.Response(body=(files / name).read_bytes(), headers=headers)

    hub = web.Application()
    hub.router.add_get(f"/HuggingFaceTB/SmolLM2-135M/resolve/{REVISION}/{{file}}", serve)
    async with TestServer(hub) as server:
        yield msgspec.structs.replace(settings, model_hub=f"http://127.0.0.1:{server.port}")


async def ask_as_three(settings):
    services = await Services.open(settings)
    try:
        callers = (Caller(services, Place("1", 1), user) for user in (1, 2, 3))
        return await asyncio.gather(*(ask_transformer(each, "the", 1) for each in callers))
    finally:
        await services.close()


@pytest.fixture
def hub_files(tmp_path, monkeypatch):
    files = write_transformer(tmp_path / "hub")
    for name in FILES:
        monkeypatch.setitem(FILES, name, hashlib.sha256((files / name).read_bytes()).hexdigest())
    return files


def kept_in(folder):
    return {path.name for path in folder.rglob("*")} - {".lock"}


async def test_the_weights_are_downloaded_once_with_no_home_and_no_token(
    settings, hub_files, monkeypatch, tmp_path
):
    for name in ("HOME", "HF_HOME", "HF_HUB_CACHE", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.setenv("HF_TOKEN", "the-hosts-own")
    (killed := settings.transformer_path / ".cache").mkdir(parents=True)
    (killed / "old.incomplete").touch()
    async with a_hub(settings, hub_files, asked := []) as online:
        assert len(await ask_as_three(online)) == 3
    assert (asked.count(("GET", None)), {token for _, token in asked}) == (3, {None})
    assert (kept_in(settings.transformer_path), (tmp_path / "home").exists()) == ({*FILES}, False)
    (settings.transformer_path / "model.safetensors").write_bytes(b"cut off")
    with pytest.raises(UserError, match="files cannot be used"):
        await ask_as_three(settings)


async def test_a_failed_download_logs_its_cause_and_leaves_nothing(settings, hub_files, caplog):
    model = transformer_files(settings)
    with pytest.raises(UserError, match="may be offline"):
        await fetch(model, settings, print)
    assert "ConnectError" in caplog.text
    async with a_hub(settings, hub_files, asked := [], stalls="model.safetensors") as online:
        fetching = asyncio.create_task(fetch(model, online, print))
        await eventually(lambda: asked.count(("GET", None)) == 3)
        fetching.cancel()
        await asyncio.wait([fetching])
    assert kept_in(model.folder) == set()
    (hub_files / "config.json").write_text("{}")
    async with a_hub(settings, hub_files, []) as online:
        with pytest.raises(UserError):
            await fetch(model, online, print)
    assert ("config.json is not the file" in caplog.text, kept_in(model.folder)) == (True, set())


def test_rope_theta_is_read_where_newer_files_keep_it(weights, prattle):
    usual = prattle.json("lab", "transformer", "I ate the seed")
    config = json.loads((weights / "config.json").read_text())
    config["rope_parameters"] = {"rope_theta": config.pop("rope_theta"), "rope_type": "default"}
    (weights / "config.json").write_text(json.dumps(config))
    assert prattle.json("lab", "transformer", "I ate the seed") == usual
    config["rope_parameters"]["rope_type"] = "llama3"
    (weights / "config.json").write_text(json.dumps(config))
    assert "not a plain Llama" in prattle.fails("lab", "transformer", "I ate the seed")
