"""The new lab and the new model in docs/development.md, each dropped into a copy of the project."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).parents[1]
CHECKS = """
from tests.reference import reference

async def test_they_are_everywhere(room):
    await room.run("train", corpus="hungry-hen")
    assert "seed" in await room.run("lab favourite", context="ate a")
    assert "`/lab favourite`" in await room.press(await room.run("help"), "All commands")
    assert "### /lab favourite" in reference()
    assert "prattle lab favourite" in reference()
    why = (await room.run("generate", model="mix", prompt="ate a", explain=True)).followups[0]
    assert "mix · seed" in why
    assert "seed ×4 and ×4" in await room.pick(why, "3.")

def test_they_are_in_the_terminal(prattle):
    found = prattle.json("lab", "favourite", "ate", "a", "--corpus", "hungry-hen")
    assert found == {"token": "seed"}
    found = prattle.json("predict", "ate a", "--model", "mix", "--corpus", "hungry-hen")
    assert (found["candidates"][0]["count"], found["total"]) == (4, 8)
"""


def test_a_lab_and_a_model_are_one_file_each(tmp_path):
    for folder in ("bot", "cogs", "corpora", "tests"):
        shutil.copytree(PROJECT / folder, tmp_path / folder)
    shutil.copy(PROJECT / "pyproject.toml", tmp_path)
    page = (PROJECT / "docs/development.md").read_text("utf-8")
    files = dict(re.findall(r"```python\n# (\S+)\n(.*?)```", page, re.S))
    assert set(files) == {"cogs/lab/favourite.py", "bot/predictors/mix.py"}
    for name, code in (files | {"tests/test_everywhere.py": CHECKS}).items():
        (tmp_path / name).write_text(code, "utf-8")
    tests = [
        "tests/test_everywhere.py",
        "tests/chat/test_guards.py",
        "tests/ngram/test_predictors.py",
    ]
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-v", "-k", "everywhere or favourite or mix", *tests],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stdout
    for covered in ("masked[lab favourite]", "danger[lab favourite-context]", "quotation[1-mix]"):
        assert f"{covered} PASSED" in done.stdout
