import logging
import os

import pytest
import simcord
from hypothesis import settings as hypothesis_settings

from bot.app import create_bot
from bot.cli.main import main
from bot.config import load_settings
from bot.core.caller import Caller
from bot.core.services import Services
from bot.store.sources import Place
from tests.classroom import Classroom, Terminal
from tests.tiny_listener import write_listener

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(scope="session")
def listener_folder(tmp_path_factory):
    return write_listener(tmp_path_factory.mktemp("listener"))


@pytest.fixture(autouse=True)
def scratch_settings(tmp_path, monkeypatch, listener_folder):
    """No test can touch a real database or reach beyond loopback."""
    for name in [*os.environ]:
        if (
            name.startswith("PRATTLE_")
            or name == "DISCORD_TOKEN"
            or name.lower().endswith("_proxy")
        ):
            monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PRATTLE_DATA_FOLDER", str(tmp_path))
    monkeypatch.setenv("PRATTLE_LISTENER_FOLDER", str(listener_folder))
    monkeypatch.setenv("PRATTLE_MIRROR", "http://127.0.0.1:9/{id}")
    monkeypatch.setenv("PRATTLE_MODEL_HUB", "http://127.0.0.1:9")
    monkeypatch.setenv("PRATTLE_DISCORD_API", "http://127.0.0.1:9/api")
    monkeypatch.setenv("PRATTLE_DISCORD_GATEWAY", "ws://127.0.0.1:9/")


@pytest.fixture
def settings(request):
    """Change some with @pytest.mark.settings(name=value)."""
    marker = request.node.get_closest_marker("settings")
    return load_settings(shard_count=1, **(marker.kwargs if marker else {}))


@pytest.fixture
async def room(settings, caplog):
    env = simcord.Env(create_bot(settings), settle_timeout=60)
    await env.start()
    yield Classroom(env, settings)
    await env.bot.close_services()
    await env.shutdown()
    env.raise_errors()
    bugs = [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert bugs == []


@pytest.fixture
async def caller(settings):
    services = await Services.open(settings)
    yield Caller(services, Place("1", 10), user=100)
    await services.close()


@pytest.fixture
def prattle(capsys):
    return Terminal(main, capsys)
