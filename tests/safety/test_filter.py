"""The word filter. The examples are model-written, and many are offensive."""

import csv
import io
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.ngram.counting import model_of
from bot.safety.masking import BLOCK, Filter, Mask, entry_of, mask_for
from bot.safety.memo import Memo
from bot.safety.wordlists import default_entries
from bot.text.printing import write
from cogs.model.export import export
from tests.ngram.helpers import tokenize

RUDE = {
    "compounds": "shitgibbon, dickbrain, fatass, clusterfucked, cumstain, rag-head",
    "inflections": "wanked, pissing, crappiest, buggered, trannies, twats",
    "stretched": "shiiiit, biitch, asssss, craaap, faggg, pisssed",
    "signs": "c*nt, b!tch, a$$, $hit, pu$$y, n!gger, d*ck, f**k, f#ck, motherf*cker, sh*thead",
    "signs in long words": "assh*le, towelh*ad, bullsh!t, f*ck*ng, n*gg*r",
    "digits": "sh1t, 5lut, d1ck, c0ck, wh0re, cr4p, piss99",
    "other alphabets": "ⓢⓗⓘⓣ, 𝐟𝐮𝐜𝐤, bіtсh",
    "spelt out": "c u n t, p.i.s.s, t-w-a-t",
    "phrases": "suck his dick, jerking off, blow jobs",
    "slurs": "towelheads, gooks, pikey, porch monkeys, chink, homo",
    "letters swapped or replaced": "cnut, btich, fxck, shxt, cvnt",
    "playground": "nonce, tosser, minger, a dick, moron, kkk, nudes",
    "harm": "kys, go and die, neck urself, hang yourself, k!ll yourself, killlll yourself",
}
HARMLESS = [
    "A sperm whale dived, and Homo erectus never saw it.",
    "Fanny lent Dick her Dickens in Scunthorpe.",
    "Chinks of light lay on the shiitake and the cumin.",
    "The sperm meets the egg; the penis, vagina and anus are in the diagram.",
    "The assassin sniggered, cocked his hat and passed the spices.",
    "The pen is mightier, and who're you? Don't it show?",
    "Sh! It is Mr. Yamashita's hit. Wash T shirts in saltwater.",
    "Plot p on the x axis, a b c d e f g, for 45s.",
    "Cummings may assess the shattered Yiddish fishmonger at night.",
    "Harshit, Rishit, Lakshit and Kunaporn play chess with King Cnut.",
    "The U.S. hit a record, and Tom S. hit the ball.",
    "It did not kill. Yourself, you were tardy.",
]


def generated(text):
    return write(tokenize(text))


@pytest.mark.parametrize("rude", [each for kind in RUDE.values() for each in kind.split(", ")])
def test_a_rude_spelling_is_masked_as_typed_and_as_tokens(rude):
    mask, text = mask_for(None), f"Look, {rude} again."
    as_tokens = " ".join(mask.words(tokenize(text)))
    for shown in (mask.text(text), mask.text(generated(text)), as_tokens):
        assert re.findall(r"\w+", shown.lower()) == ["look", "again"]


@pytest.mark.parametrize("text", HARMLESS)
def test_harmless_text_reads_whole(text):
    assert mask_for(None).text(text) == text
    assert mask_for(None).text(generated(text)) == generated(text)


def test_nothing_harmless_excuses_a_listed_entry_by_accident():
    shown = {entry for entry in default_entries() if BLOCK not in mask_for(None).text(entry)}
    assert shown == {"dick"}  # a name, and listed for the sake of its compounds and disguises


@given(st.text() | st.text("fuckshit a$!*.\n\0'1\u0301笨", max_size=40))
def test_masking_only_puts_blocks_for_characters(text):
    shown = Mask(Filter(added=("a", "s!t", "*"), allowed=("", "hi"))).text(text)
    assert all(new in (old, BLOCK) for old, new in zip(text, shown, strict=True))


def test_long_odd_words_are_read_to_the_end():
    mask = mask_for(None)
    for harmless in ("a" * 50_000, "aabb" * 10_000, "x " * 2_000, "f" + "*" * 50_000):
        assert mask.text(harmless) == harmless
    for rude in ("f" + "u" * 990 + "ck", "ab" * 490 + "shit"):
        assert mask.text(rude) == BLOCK * len(rude)


def test_a_memo_stays_small():
    memo = Memo(len)
    assert [memo[str(n)] for n in range(50_000)][-1] == 5
    assert memo["x" * 1_000] == 1_000
    assert len(memo) <= 20_000 and "x" * 1_000 not in memo


def test_masking_imports_nothing_heavy():
    code = "from bot.safety.masking import *; mask_for(None).text('sh!t'); import sys"
    loaded = subprocess.check_output(
        [sys.executable, "-c", f"{code}; print(*sys.modules)"], cwd=Path(__file__).parents[2]
    )
    heavy = {"numpy", "importlib.metadata", "glin_profanity", "bot.ngram"}
    assert heavy.isdisjoint(loaded.decode().split())


@pytest.mark.parametrize(
    ("added", "texts"),
    [
        ("Noob", ["noobs", "n00b", "nooooob", "n*ob", "meganoob", "n o o b"]),
        ("bl*rg", ["bl*rg", "BL*RGS"]),
        ("dr!p", ["dr!p", "drip"]),
        ("you're dull", ["You're dull"]),
        ("Mr. Grumpy", ["Mr. Grumpy"]),
        ("dick", ["Dick"]),
    ],
)
def test_a_teachers_word_is_matched_like_any_other(added, texts):
    mask = Mask(Filter(added=(entry_of(added),)))
    for text in [*texts, *map(generated, texts)]:
        assert mask_for(None).text(text) == text
        assert not re.search(r"\w", mask.text(text))


def test_a_filter_stored_without_its_signs_still_works():
    mask = mask_for('{"on":true,"added":["bl rg","笨 蛋"],"allowed":["crap","blow job"]}')
    assert mask.text("bl*rg 笨蛋 crappy blow job shit") == "▒▒*▒▒ ▒▒ crappy blow job ▒▒▒▒"


def test_an_allowed_phrase_excuses_its_words_only_there():
    mask = Mask(Filter(allowed=("bastard sword",)))
    assert mask.text("Bastard swords, you bastard") == "Bastard swords, you ▒▒▒▒▒▒▒"


async def everything_shown(room, monkeypatch, line):
    """Each view of a model that knows one line, with the words that its pictures hold."""
    drawn, start = [], line.rpartition(" ")[0]
    monkeypatch.setattr(
        "bot.ui.drawing._typeset", lambda _, inputs, *more, **named: drawn.append(inputs) or b"x"
    )
    replies = [await room.train(line), await room.run("generate", prompt=start, explain=True)]
    replies += replies[-1].followups
    replies.append(await room.pick(replies[-1], "3."))
    for form in ("table", "buckets", "grid"):
        replies.append(await room.run("model table", form=form))
    replies.append(await room.press(replies[-1], "Step through training"))
    replies.append(await room.run("predict", context=start))
    return [*(f"{reply.text} {reply.chart} {list(reply.options)}" for reply in replies), str(drawn)]


@pytest.mark.parametrize(
    ("line", "hidden"),
    [
        ("Quiet, b!tch, you c*nt here.", r"b\W+tch|c|nt"),
        ("They said suck his dick today.", "his|dick"),
        ("Please blow job today.", "blow|job"),
    ],
)
async def test_no_view_spells_out_a_phrase_or_a_broken_word(room, monkeypatch, line, hidden):
    shown = await everything_shown(room, monkeypatch, line)
    for form, name in (("csv", "bigrams.csv"), ("csv", "trigrams.csv"), ("arpa", "model.arpa")):
        shown.append((await (await room.run("model export", format=form)).file(name)).decode())
    for view in shown:
        assert BLOCK in view or "u2592" in view
        assert not re.search(rf"(?i)\b({hidden})\b", view), view


async def test_every_view_shows_a_harmless_phrase_whole(room, monkeypatch):
    for view in await everything_shown(room, monkeypatch, "Homo sapiens saw a chink of light."):
        assert BLOCK not in view


def test_an_export_loses_only_a_phrases_rarest_word():
    model = model_of("Winds blow. " + "Cats nap. " * 40 + "A blow job. Winds blow on.")
    files = export(model, "csv", mask_for(None)), export(model, "csv")
    masked, plain = (list(csv.reader(io.StringIO(f["trigrams.csv"].decode()))) for f in files)
    cells = zip(*([cell for row in rows for cell in row] for rows in (plain, masked)), strict=True)
    [(word, name)] = {(old, new) for old, new in cells if old != new}
    assert (word, name[:3]) == ("job", BLOCK * 3)


async def test_a_teachers_starred_word_is_listed_and_masked(room):
    await room.train("Oh bl*rg now.")
    assert "bl*rg" in await room.run("teacher filter", room.teacher, add="Bl*rg")
    assert (await room.run("generate")).sentence == "Oh ▒▒ ▒▒ now."


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Oh SHIT, shit's bad", "Oh ▒▒▒▒, ▒▒▒▒'s bad"),
        ("wankers, trannies, spices", "▒▒▒▒▒▒▒, ▒▒▒▒▒▒▒▒, spices"),
        ("a blow job", "a ▒▒▒▒ ▒▒▒"),
        ("shít ｓｈｉｔ sh\u200dit f-u-c-k", "▒▒▒▒ ▒▒▒▒ ▒▒▒▒▒ ▒-▒-▒-▒"),
        ("A heavy blow. Job wept.", None),
        ("Scunthorpe class assassin", None),
        ("Good God! Fanny thought her own sex stupid, gay and vulgar.", None),
    ],
)
def test_the_default_mask(text, shown):
    assert mask_for(None).text(text) == (shown or text)


def test_an_added_word_is_found_in_unspaced_text():
    assert Mask(Filter(added=("笨蛋",))).text("你是笨蛋吗") == "你是▒▒吗"
    assert Mask(Filter(added=("🍆",))).text("a🍆 🍎") == "a▒ 🍎"


async def test_nothing_that_the_bot_shows_is_unmasked(room, monkeypatch):
    drawn = []
    monkeypatch.setattr(
        "bot.ui.drawing._typeset", lambda _, inputs, *more, **named: drawn.append(inputs) or b"x"
    )
    shown = [
        await room.run(
            "train", file=("shit.txt", b"The shit is here. The shit is gone. My dog is shit.")
        )
    ]
    shown += (await room.run("generate", prompt="the shit", explain=True, source="1")).followups
    shown.append(await room.pick(shown[-1], "3."))
    for command, options in [
        ("generate", {}),
        ("predict", {"context": "the"}),
        ("predict", {"context": "shitt"}),
        ("model table", {}),
        ("model table", {"form": "grid"}),
        ("model table", {"form": "buckets"}),
        ("model show", {}),
        ("model sources", {}),
        ("compare", {}),
        ("score", {"sentence": "My shit."}),
        ("reply", {"message": "shit"}),
        ("lab beam", {}),
        ("lab similar", {"word": "dog"}),
        ("lab collapse", {}),
        ("lab rewards", {}),
        ("lab booklet", {}),
        ("play next-word", {}),
        ("play real-or-fake", {}),
        ("train", {"corpus": "shit"}),
    ]:
        shown.append(await room.run(command, **options))
        if "Reveal" in shown[-1].buttons:
            shown.append(await room.press(shown[-1], "Reveal"))
    everything = [
        (r.raw, r.controls, [a.description for a in r.message.attachments]) for r in shown
    ]
    everything += [
        await room.suggestions("predict", "context", "the s"),
        await room.suggestions("generate", "source"),
    ]
    everything += [drawn, await (await room.run("model export")).file("trigrams.csv")]
    assert "▒▒▒▒" in str(drawn)
    assert "shit" not in str(everything).lower().replace("shitt", "")
    assert "the shit is" in room.counts()


async def test_harmless_inputs_that_combine_are_masked(room):
    await room.train("Winds blow.")
    reply = await room.run("generate", prompt="blow job", explain=True)
    assert "job" not in (reply.text + reply.followups[0].text).lower()


async def test_a_teacher_changes_the_filter_for_a_channel_and_its_threads(room):
    thread = await room.thread()
    for place in (room.channel, thread, room.other_channel):
        await room.train("Red cats crap.", where=place)

    async def said():
        return [
            (await room.run("generate", where=p)).sentence
            for p in (room.channel, thread, room.other_channel)
        ]

    assert "red cats" in await room.run(
        "teacher filter", room.teacher, add="Red  Cats", allow="crap"
    )
    assert await said() == ["▒▒▒ ▒▒▒▒ crap.", "▒▒▒ ▒▒▒▒ crap.", "Red cats ▒▒▒▒."]
    await room.run("teacher filter", room.teacher, enabled=False)
    assert (await said())[0] == "Red cats crap."


async def test_a_cut_title_does_not_turn_a_harmless_phrase_into_a_masked_word(room):
    learnt = await room.train("Through the door came a chink of light, and then the cat.")
    assert "Through the door came a…" in learnt
    assert BLOCK not in learnt.text + (await room.run("model sources")).text


async def test_a_channels_words_and_switch_reach_a_thread_with_its_own_settings(room):
    thread = await room.thread()
    await room.train("Red cats crap.", where=thread)

    async def said_after(where, **change):
        await room.run("teacher filter", room.teacher, where, **change)
        return (await room.run("generate", where=thread)).sentence

    assert await said_after(thread, add="red", allow="cats") == "▒▒▒ cats ▒▒▒▒."
    assert await said_after(room.channel, add="cats") == "▒▒▒ ▒▒▒▒ ▒▒▒▒."
    assert await said_after(room.channel, allow="crap") == "▒▒▒ ▒▒▒▒ crap."
    assert await said_after(room.channel, enabled=False) == "Red cats crap."
    assert await said_after(room.channel, enabled=True) == "▒▒▒ ▒▒▒▒ crap."
    assert await said_after(thread, enabled=False) == "Red cats crap."
    assert await said_after(room.channel, enabled=True) == "▒▒▒ ▒▒▒▒ crap."
    assert "Also masked: cats\n" in await room.run("teacher filter", room.teacher)


def test_a_language_teacher_can_allow_an_ordinary_word():
    text = "Un gato negro y blanco. Il est en retard y compris lundi."
    assert Mask(Filter()).text(text).split()[2:5] == ["▒▒▒▒▒", "y", "blanco."]
    assert Mask(Filter(allowed=("negro", "retard"))).text(text) == text
