"""Whatever is done to its sources, a channel's model is the sum of those that are left."""

import asyncio
import sqlite3
from collections import Counter
from contextlib import closing, suppress
from dataclasses import replace
from random import Random

import pytest

from bot.core import removing
from bot.core.adding import add_sources
from bot.core.counting import Material
from bot.core.finding import with_model
from bot.core.sources import list_sources
from bot.core.writing import generate, parse_options
from bot.errors import UserError
from bot.ngram.counting import model_of
from bot.ngram.tables import Tables
from bot.steering.generate import generate_run
from bot.store.sources import Place
from cogs.lab.rewards import add_adjustment
from cogs.predict import start_predicting
from cogs.privacy import forgetting
from cogs.teacher.changes import copy, weigh
from cogs.train.training import train
from tests.classroom import read_view
from tests.ngram.helpers import follows, made_up_novel, naive_counts, text_of, tokens_of


def random_document(dice):
    words = ["ant", "bee", "Ant", "Eve", "eve"]
    return [
        (dice.choices(words, k=dice.randint(1, 4)), dice.choice([".", ".", "!"]))
        for _ in range(dice.randint(1, 3))
    ]


def counts_of(document):
    return naive_counts(document, 2) + naive_counts(document, 3)


def expected_counts(kept):
    counts, changes = Counter(), Counter()
    for source in kept:
        for ngram, count in counts_of(source["document"]).items():
            counts[ngram] += count * source["weight"]
        for ngram, change in source["changes"].items():
            changes[ngram] += change * source["weight"]
    return {ngram: max(1, count + changes[ngram]) for ngram, count in counts.items() if count}


async def act(dice, caller, plans, with_rewards):
    """Do one thing to the real channel, and the same to `plans`, which are plain lists."""
    name, other = dice.sample(sorted(plans), 2)
    here = replace(caller, place=Place(name), user=dice.choice([1, 2]), started=float("inf"))
    kept, rows = plans[name], await list_sources(here)
    action = dice.choices(
        ["train", "remove", "weight", "copy", "reset", "forget", "reward"],
        [8, 3, 3, 2, 1, 0.5, 4 * with_rewards],
    )[0]
    new = {"document": [], "changes": {}, "weight": 1, "owner": here.user, "line": object()}
    if action == "train" or not kept:
        kept.append(new | {"document": random_document(dice)})
        await add_sources(here, [Material.typed(text_of(kept[-1]["document"]))])
    elif action == "remove":
        del kept[place := dice.randrange(len(kept))]
        await removing.remove(here, str(rows[place].id))
    elif action == "weight":
        kept[place := dice.randrange(len(kept))]["weight"] = weight = dice.choice([0, 1, 2, 1000])
        await weigh(here, str(rows[place].id), weight)
    elif action == "copy" and plans[other]:
        kept += [
            dict(each) for each in plans[other] if each["line"] not in [k["line"] for k in kept]
        ]
        await copy(here, other)
    elif action == "reset":
        kept.clear()
        await removing.reset(here)
    elif action == "forget":
        for plan in plans.values():
            plan[:] = [each for each in plan if each["owner"] != here.user or each["changes"]]
        await forgetting.forget(replace(here, user=None), here.user)
    elif action == "reward":
        changes = {ngram: dice.choice([-2, -1, 1]) for ngram in counts_of(random_document(dice))}
        kept.append(new | {"changes": changes})
        await add_adjustment(here, changes)
    for plan in plans.values():
        supplied = {ngram for each in plan for ngram in counts_of(each["document"])}
        for each in plan:
            each["changes"] = {n: c for n, c in each["changes"].items() if n in supplied}
        plan[:] = [each for each in plan if each["document"] or each["changes"]]


def served(model, ngrams):
    """By the row, from SQLite, and by the whole table, from the streams."""
    tables = Tables(model)
    return (
        {n: model.row(n[:-1]).count_of(n[-1]) for n in ngrams},
        {n: c for o in (2, 3) for n, c in tables.rows(o, tables.table(o).counts > -99)},
    )


async def texts_written(caller):
    with suppress(UserError):
        variants = [
            parse_options(model=m, method=w, sentences=3)
            for m in ("bigram", "trigram")
            for w in ("sentence", "lesson")
        ]
        return [
            (await generate(caller, options, seed)).explanation.text
            for seed, options in enumerate(variants)
        ]


@pytest.mark.parametrize("seed", range(12))
async def test_any_history_leaves_what_training_afresh_would(caller, settings, seed):
    dice, plans = Random(seed), {"a": [], "b": []}
    for _ in range(30):
        await act(dice, caller, plans, with_rewards=seed % 2)
        for name, kept in plans.items():
            here, expected = replace(caller, place=Place(name)), expected_counts(kept)
            views = {
                k: v
                for view in ("bigrams", "trigrams")
                for k, v in read_view(settings.database_path, view, name).items()
            }
            assert views == {" ".join(ngram): count for ngram, count in expected.items()}
            await texts_written(here)  # this fills the caches that the next change outdates
            if expected:
                assert await with_model(here, "", served, expected) == (expected, expected)

    for name, kept in plans.items():
        fresh = replace(caller, place=Place(f"fresh {name}"))
        for source in sorted(kept, key=lambda each: (not each["document"], dice.random())):
            if source["document"]:
                [added] = await add_sources(fresh, [Material.typed(text_of(source["document"]))])
                number = added.source
            else:
                number = await add_adjustment(fresh, source["changes"])
            await weigh(fresh, str(number), source["weight"])
        assert await texts_written(fresh) == await texts_written(replace(caller, place=Place(name)))


async def test_removing_every_source_leaves_no_row(caller):
    await add_sources(
        caller, [Material.typed("Cats nap."), Material.typed("Cats nap."), Material.typed("Hi")]
    )
    await removing.reset(caller)
    for table in (
        "texts",
        "text_bodies",
        "streams",
        *(f"{n}gram_buckets" for n in ("uni", "bi", "tri")),
    ):
        assert await caller.services.models.reader.execute(f"SELECT * FROM {table}") == []


async def test_generating_and_saving_do_not_wait_for_a_write(caller):
    await add_sources(caller, [Material.typed("Cats nap.")])
    async with caller.services.models.transaction() as connection:
        await connection.execute("DELETE FROM sources")
        writing = await generate(caller, parse_options())
        assert writing.explanation.text == "Cats nap."
        assert writing.record


@pytest.mark.settings(cache_mb=0.5)
async def test_models_in_memory_stay_within_the_cap(caller):
    for number in [*range(300), 0]:
        here = replace(caller, place=Place(str(number)))
        await add_sources(here, [Material.typed(f"Word{number}.")])
        assert (await generate(here, parse_options())).explanation.text == f"Word{number}."
        assert 0 < caller.services.channels.cache.current_size() <= 500_000


@pytest.mark.settings(cache_mb=0.5)
async def test_a_full_cache_changes_no_text_at_any_temperature(caller):
    text = made_up_novel(20_000)
    await add_sources(caller, [Material.typed(text)])
    roomy = model_of(text)
    for seed in range(60):
        options = parse_options(temperature=str(0.5 + seed / 50))
        written = await generate(caller, options, seed)
        assert written.explanation.text == generate_run(roomy, options, Random(seed)).text
        held = await with_model(caller, "", lambda model: model.cache.current_size())
        assert 0 < held <= 200_000
    assert roomy.cache.current_size() > 200_000


async def test_the_rows_in_sqlite_are_what_is_served(caller):
    await add_sources(caller, [Material.typed("See Spot run. See Spot jump.")])
    async with caller.services.models.transaction() as connection:
        edited = await connection.execute(
            """UPDATE trigram_buckets SET next = '{"run":7}'
            WHERE (word1, word2, next) = ('see', 'spot', '{"jump":1,"run":1}') RETURNING 1"""
        )
    chart = await start_predicting(caller, parse_options("see spot"), "")
    assert (edited, [(c.token, c.count) for c in chart.candidates]) == ([(1,)], [("run", 7)])


async def test_a_walk_ends_on_the_rows_that_it_began_with(caller, settings):
    await add_sources(caller, [Material.typed("Cats nap all day.")])

    def reset_and_write(model):
        with closing(sqlite3.connect(settings.database_path)) as other, other:
            other.execute("DELETE FROM sources")
        return generate_run(model, parse_options(), Random(1)).text

    assert await with_model(caller, "", reset_and_write) == "Cats nap all day."


@pytest.mark.parametrize(
    "text",
    [made_up_novel(150_000), " ".join(f"w{n}" for n in range(70_000)), 'a\\b "c" 🍎 1 null {é}'],
    ids=["several blocks", "32-bit tokens", "JSON's own signs"],
)
async def test_stored_buckets_equal_a_naive_count(caller, settings, text):
    await add_sources(replace(caller, user=None), [Material.typed(text)])
    tokens = tokens_of(text).split()
    naive = Counter(map(" ".join, zip(tokens, tokens[1:], tokens[2:], strict=False)))
    stored = read_view(settings.database_path, "trigrams", "1")
    assert {ngram: n for ngram, n in stored.items() if not ngram.startswith("<s>")} == naive
    assert await with_model(caller, "", lambda model: model.sources[0].stream.read()) == tokens
    assert await with_model(caller, "", follows) == Counter(tokens)


async def test_users_take_turns(caller):
    workers, order = caller.services.workers, []
    jobs = [workers.for_user(user, order.append, user, quick=True) for user in [1] * 9 + [2]]
    await asyncio.gather(*jobs)
    assert order[:2] == [1, 2]


async def test_training_reports_the_rows_of_the_sum(caller):
    report = await train(caller, [Material.typed("Cats nap."), Material.typed("Cats nap now.")])
    assert report.rows == (4, 3)
