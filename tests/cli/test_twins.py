import json
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing

import pytest

from tests.chat.test_train import STORY
from tests.classroom import SEE_SPOT, read_view
from tests.sources.samples import MAKERS


def test_train_then_generate_and_predict(prattle):
    assert "8 tokens in 2 sentences" in prattle("train", "--text", SEE_SPOT)
    run = prattle.json("generate", "see spot", "--seed", 1)
    assert (run["text"], run["stop"]) == ("See Spot jump.", "end")
    expected = {
        "context": ["see", "spot"],
        "token": "jump",
        "count": 1,
        "total": 2,
        "probability": 0.5,
    }
    assert run["steps"][0].items() >= expected.items()
    explained = prattle.json("generate", "see spot", "--seed", 1, "--explain")
    assert explained["steps"][0].items() >= run["steps"][0].items()
    [after_stop] = prattle.json("predict", ".")["candidates"]
    assert (after_stop["token"], after_stop["count"], after_stop["probability"]) == ("see", 1, 1)


def test_explain(prattle):
    out = prattle("generate", "--corpus", "see-spot", "--seed", 1, "--explain", "--word", 3)
    assert "see spot → run · 50%" in out
    assert "> [See Spot run]." in out


def test_trying_a_corpus_touches_no_saved_model(prattle, tmp_path):
    assert (
        prattle("generate", "--corpus", "hungry-hen", "--temperature", "cold")
        == "The hen ate a seed.\n"
    )
    assert "empty" in prattle.fails("generate", "--db", "typo.db")
    assert list(tmp_path.iterdir()) == []


def test_many_runs_show_the_stated_chances(prattle):
    out = prattle(
        "generate", "ate a", "--corpus", "hungry-hen", "--count", 4000, "--seed", 1, "--json"
    )
    picks = Counter(json.loads(line)["steps"][0]["token"] for line in out.splitlines())
    assert picks == pytest.approx({"seed": 2000, "worm": 1000, "cake": 500, "fox": 500}, abs=100)


def test_every_format_gives_the_same_counts(prattle, tmp_path):
    prattle("train", "--text", "\n\n".join(STORY), "--db", "my.db")
    for suffix, make in MAKERS.items():
        (tmp_path / f"story{suffix}").write_bytes(make(STORY))
        prattle("train", f"story{suffix}", "--channel", suffix, "--db", "my.db")
        assert read_view("my.db", "trigrams", suffix) == read_view("my.db", "trigrams", "local")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["generate"], "empty"),
        (["generate", "--temperature", "-1"], "not a temperature"),
        (["generate", "--sentences", "0"], "1 to 10"),
        (["generate", "--model", "fourgram"], "fourgram"),
        (["generate", "--corpus", "nope"], "no corpus called"),
        (["generate", "--corpus", "emma"], "no network"),
        (["generate", "--corpus", "see-spot", "--word", "9"], "no word 9"),
        (["train"], "nothing to train on"),
        (["train", "--text", ""], "no words"),
        (["train", "missing.txt"], "does not exist"),
        (["train", "--text", "Hi.", "--db", "/dev/null/x.db"], "Cannot open the database"),
        (["generate", "--db", "a" * 300], "name too long"),
        (["frobnicate"], "No such command"),
        (["run"], "DISCORD_TOKEN is not set"),
    ],
)
def test_a_mistake_is_one_line(prattle, arguments, cause):
    assert cause in prattle.fails(*arguments)


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ("upload_mb = -1", "upload_mb"),
        ("uplaod_mb = 1", "uplaod_mb"),
        ("upload_mb =", "config.toml"),
        ("shard_ids = [2]", "shard_count"),
    ],
)
def test_a_bad_setting_is_one_line(prattle, tmp_path, config, cause):
    (tmp_path / "config.toml").write_text(config)
    assert cause in prattle.fails("run")


def test_a_newer_database_is_refused_untouched(prattle, tmp_path):
    prattle("train", "--text", SEE_SPOT)
    with closing(sqlite3.connect("prattle.db")) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert "newer version" in prattle.fails("train", "--text", "More.")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_another_programs_database_is_refused_untouched(prattle, tmp_path):
    with closing(sqlite3.connect("marks.db")) as connection:
        connection.execute("CREATE TABLE marks (mark)")
    before = (tmp_path / "marks.db").read_bytes()
    assert "not Prattle's" in prattle.fails("generate", "--db", "marks.db")
    assert (tmp_path / "marks.db").read_bytes() == before


def test_processes_that_start_together_lose_nothing():
    command = [sys.executable, "-m", "bot", "train", "--text", "Cats nap."]
    running = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(4)]
    assert [process.wait(60) for process in running] == [0] * 4
    assert read_view("prattle.db", "trigrams", "local")["cats nap ."] == 4


def test_score_and_beam_print_their_json(prattle, tmp_path):
    (tmp_path / "spot.txt").write_text("See Spot run.\n")
    for given in (
        ["See Spot run."],
        ["--file", "spot.txt"],
        ["See Spot run.", "--model", "bigram"],
    ):
        scored = prattle.json("score", "--corpus", "see-spot", *given)
        assert scored["probability"] == 0.5
        assert 1 < scored["perplexity"] < 2.5
    prattle("train", "--text", "We go home. We go out. We go away. We stay here. We stay here.")
    best = prattle.json("lab", "beam", "we", "--width", 2, "--model", "bigram")
    assert (best["text"], best["probability"], best["greedy"]["probability"]) == (
        "We stay here.",
        0.4,
        0.2,
    )


@pytest.mark.parametrize(
    ("arguments", "shown", "key"),
    [
        ("compare --by temperature", "Boiling", "samples"),
        ("reply a worm", "worm", "steps"),
        ("model show --picture chart.png", "How many different", "sizes"),
        ("model table --word cake", "ate    a       cake    1", "rows"),
        ("model table --form buckets", "the hen → ate ×5 · was ×2", "rows"),
        ("model table --form grid --picture chart.png", "the → hen 7", "rows"),
        ("model table --window 2", "the [hen was a] hungry", "rows"),
        ("model sources", "#1 The Hungry Hen", "sources"),
        ("predict ate a --picture chart.png", "seed ×4", "candidates"),
        ("lab collapse --picture chart.png", "had 15 different words", "alone"),
        ("lab similar pig", "duck", "similar"),
    ],
)
def test_each_twin_prints_text_and_json(prattle, tmp_path, arguments, shown, key):
    arguments = [*arguments.split(), "--corpus", "hungry-hen"]
    assert shown in prattle(*arguments)
    assert prattle.json(*arguments)[key]
    assert (tmp_path / "chart.png").exists() == ("--picture" in arguments)


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        ("model export", "trigrams.csv"),
        ("model export --format arpa", "model.arpa"),
        ("lab booklet", "booklet.pdf"),
    ],
)
def test_a_file_is_replaced_only_on_request(prattle, tmp_path, arguments, name):
    arguments = [*arguments.split(), "--corpus", "see-spot"]
    (tmp_path / name).write_text("mine")
    assert "exists already" in prattle.fails(*arguments)
    assert (tmp_path / name).read_text() == "mine"
    prattle(*arguments, "--force")
    assert (tmp_path / name).stat().st_size > 100


def test_the_teachers_twins(prattle):
    prattle("train", "--text", "Cats nap.", "--text", "Dogs run.")
    prattle("teacher", "weight", "cats", 5)
    prattle("teacher", "copy", "local", "--channel", "b")
    prattle("model", "remove", "dogs", "--channel", "b")
    assert read_view("prattle.db", "trigrams", "b") == {"<s> cats nap": 5, "cats nap .": 5}
    prattle("teacher", "filter", "--add", "nap", "--channel", "b")
    assert prattle("generate", "--channel", "b") == "Cats ▒▒▒.\n"
    assert prattle.json("teacher", "lock") == {"locked": True}
    assert prattle.json("teacher", "replies", "--enabled", "false") == {"enabled": False}
    assert "replies off" in prattle.fails("reply", "pizza")
    nothing = {"sources": 0, "channels": 0, "is_sharded": False, "taken_down": []}
    assert prattle.json("forget-me", 123) == nothing
    assert "--yes" in prattle.fails("teacher", "reset")
    assert prattle.json("teacher", "reset", "--yes") == {"removed": [1, 2]}


def test_a_backup_restores_and_is_never_overwritten(prattle):
    assert "no database" in prattle.fails("backup", "saved/monday.db")
    prattle("train", "--text", "Cats nap.")
    prattle("backup", "saved/monday.db")
    prattle("teacher", "reset", "--yes")
    assert "exists already" in prattle.fails("backup", "saved/monday.db")
    assert prattle("generate", "--db", "saved/monday.db") == "Cats nap.\n"


def test_only_the_first_of_many_runs_is_labelled_with_the_bare_seed(prattle):
    prattle("train", "--text", "Cats nap. Dogs run.")
    _, _, notes = prattle.attempt("generate", "--count", 3, "--seed", 5, "--explain")
    assert [notes.count(f"· {run}seed 5") for run in ("", "run 2 from ", "run 3 from ")] == [1] * 3


def test_a_title_needs_no_dot_in_any_command(prattle):
    prattle("train", "--text", "Mr. Darcy left. Mrs. Darcy left.")
    for *command, typed in (
        ["score", "Mr Darcy left."],
        ["model", "table", "--word", "Mr Darcy"],
        ["lab", "similar", "Mr"],
        ["predict", "Mr Darcy"],
    ):
        bare, dotted = (prattle.json(*command, t) for t in (typed, typed.replace("Mr", "Mr.")))
        assert bare | {"surprise": 0} == dotted | {"surprise": 0}  # it has a character fewer


def test_generate_loads_only_what_it_uses(prattle):
    prattle("train", "--text", "Cats nap.")
    command = [sys.executable, "-X", "importtime", "-m", "bot", "generate"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert (done.stdout, "sqlite3" in loaded) == ("Cats nap.\n", True)
    assert not loaded & {"numpy", "discord", "aiohttp", "typst", "bot.text.tokens"}


def test_the_labs_that_lead_to_large_models(prattle):
    assert "🆕" in prattle("lab", "facts", "--seed", 1)
    assert prattle("lab", "facts", "--model", "6-gram").count("🆕") == 1  # in the key
    prattle("train", "--corpus", "hungry-hen")
    assert "more than luck" in prattle("lab", "bias", "hen", "duck")
    assert "from 0% to 50%" in prattle("lab", "memory")
    measured = prattle.json("compare", "--by", "context", "--seed", 1)["measured"]
    assert measured["unigram"]["forced"] == 0 < measured["trigram"]["forced"]
    assert measured["6-gram"]["copied"] == 1
    assert "bigram and the trigram" in prattle.fails(
        "generate", "--model", "4-gram", "--method", "lesson"
    )
