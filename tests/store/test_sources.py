"""Whatever is done to its sources, a channel's model is the sum of those that are left."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from bot.errors import UserError
from bot.ngram.tables import tables_of
from bot.store.sources import Place
from bot.usecases import privacy, removing, sources
from bot.usecases.adding import add_sources
from bot.usecases.counting import Material
from bot.usecases.finding import find_model
from bot.usecases.generate import generate, parse_options
from bot.usecases.rewards import add_adjustment
from bot.usecases.saving import save
from tests.classroom import read_view
from tests.ngram.helpers import made_up_novel, naive_counts, text_of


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
    kept, rows = plans[name], await sources.list_sources(here)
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
        await sources.weigh(here, str(rows[place].id), weight)
    elif action == "copy" and plans[other]:
        kept += [
            dict(each) for each in plans[other] if each["line"] not in [k["line"] for k in kept]
        ]
        await sources.copy(here, other)
    elif action == "reset":
        kept.clear()
        await removing.reset(here)
    elif action == "forget":
        for plan in plans.values():
            plan[:] = [each for each in plan if each["owner"] != here.user or each["changes"]]
        await privacy.forget(replace(here, user=None), here.user)
    elif action == "reward":
        changes = {ngram: dice.choice([-2, -1, 1]) for ngram in counts_of(random_document(dice))}
        kept.append(new | {"changes": changes})
        await add_adjustment(here, "reward", changes)
    for plan in plans.values():
        supplied = {ngram for each in plan for ngram in counts_of(each["document"])}
        for each in plan:
            each["changes"] = {n: c for n, c in each["changes"].items() if n in supplied}
        plan[:] = [each for each in plan if each["document"] or each["changes"]]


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
            await texts_written(here)  # this fills the caches that the next change must mend
            if expected:
                model = await find_model(here)
                assert {n: model.row(n[:-1]).count_of(n[-1]) for n in expected} == expected
                tables = tables_of(model)
                assert {
                    n: c for o in (2, 3) for n, c in tables.rows(o, tables.table(o).counts > -99)
                } == expected

    for name, kept in plans.items():
        fresh = replace(caller, place=Place(f"fresh {name}"))
        for source in sorted(kept, key=lambda each: (not each["document"], dice.random())):
            if source["document"]:
                [added] = await add_sources(fresh, [Material.typed(text_of(source["document"]))])
                number = added.source
            else:
                number = await add_adjustment(fresh, "reward", source["changes"])
            await sources.weigh(fresh, str(number), source["weight"])
        assert await texts_written(fresh) == await texts_written(replace(caller, place=Place(name)))


async def test_removing_every_source_leaves_no_row(caller):
    await add_sources(
        caller, [Material.typed("Cats nap."), Material.typed("Cats nap."), Material.typed("Hi")]
    )
    await removing.reset(caller)
    for table in ("texts", "text_bodies", "text_indexes", "words", "bigram_rows", "trigram_rows"):
        assert await caller.services.models.reader.fetch(f"SELECT * FROM {table}") == []


async def test_generating_and_saving_do_not_wait_for_a_write(caller):
    await add_sources(caller, [Material.typed("Cats nap.")])
    async with caller.services.models.transaction() as connection:
        await connection.fetch("DELETE FROM sources")
        writing = await generate(caller, parse_options())
        assert writing.explanation.text == "Cats nap."
        assert await save(caller, writing)


@pytest.mark.settings(cache_mb=0.5)
async def test_models_in_memory_stay_within_the_cap(caller):
    for number in [*range(30), 0]:
        here = replace(caller, place=Place(str(number)))
        await add_sources(here, [Material.typed(f"Word{number}.")])
        assert (await generate(here, parse_options())).explanation.text == f"Word{number}."
        assert 0 < caller.services.shelf.held_bytes <= 500_000


async def test_cached_forks_are_bounded_and_dropping_them_changes_no_text(caller, monkeypatch):
    await add_sources(caller, [Material.typed(made_up_novel(20_000))])

    async def texts():
        return [
            (await generate(caller, parse_options(), seed)).explanation.text for seed in range(60)
        ]

    unbounded = await texts()
    assert (await find_model(caller)).small_things > 600
    monkeypatch.setattr("bot.usecases.shelf.MOST_SMALL_THINGS", 200)
    assert await texts() == unbounded
    assert (await find_model(caller)).small_things <= 200
