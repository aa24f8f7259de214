import pytest

from tests.classroom import SEE_SPOT, reply_of
from tests.sources.samples import BAD_FILES, MAKERS

STORY = [
    "The well-bred fox opened the gate, and a café appeared.",
    "“Who is there?” asked Mrs. Owl. Nobody knew.",
]


async def test_typed_text_is_shown_as_on_paper(room):
    reply = await room.train()
    assert not reply.private
    for shown in (
        "8 tokens in 2 sentences",
        "4 new words",
        "6 bigram rows and 6 trigram rows",
        "see · spot · run · ‹stop›",
        "run    ‹stop› see    1",
        "> See Spot ",
    ):
        assert shown in reply
    assert room.counts()["see spot run"] == 1
    assert room.counts("bigrams")["see spot"] == 2
    assert (await room.press(reply, "Write a sentence")).sentence.startswith("See Spot")


async def test_typed_text_counts_each_time_but_a_file_or_corpus_once(room):
    await room.train()
    assert "0 new words" in await room.train()
    assert "Learnt!" in await room.run("train", corpus="see-spot")
    assert "not added again" in await room.run("train", corpus="Spot")
    assert "(as See Spot)" in await room.run("train", file=("spot.txt", SEE_SPOT.encode("utf-16")))
    assert room.counts()["see spot run"] == 3


async def test_channels_threads_and_dms_have_their_own_models(room):
    thread = await room.thread()
    await room.train("Cats nap.")
    await room.train("Dogs run.", where=thread)
    await room.ann.user.slash("train", text="Owls hoot.")
    assert (await room.run("generate")).sentence == "Cats nap."
    assert (await room.run("generate", where=thread)).sentence == "Dogs run."
    assert reply_of(await room.ann.user.slash("generate")).sentence == "Owls hoot."
    assert "empty" in await room.run("generate", where=room.other_channel)


async def test_the_form_takes_text_and_files_even_across_a_restart(room):
    form = await room.ann.slash(room.channel, "train")
    await room.restart()
    files = [("a.txt", b"Owls hoot."), ("b.md", b"**Bees** hum.")]
    answers = {"text": "i like cats\ni like dogs", "title": "Pets", "files": files}
    reply = reply_of(await room.ann.submit_modal(form, answers))
    assert all(title in reply for title in ("Pets", "a.txt", "b.md"))
    assert room.counts().keys() >= {"like cats </s>", "owls hoot .", "bees hum ."}


async def test_one_bad_file_in_a_form_saves_nothing(room):
    form = await room.ann.slash(room.channel, "train")
    files = [("good.txt", b"Owls hoot."), ("bad.txt", b"?!")]
    reply = reply_of(await room.ann.submit_modal(form, {"text": "Cats nap.", "files": files}))
    assert reply.private
    assert "bad.txt: There are no words" in reply
    assert room.counts() == {}
    assert await room.env.bot.services.models.reader.execute("SELECT * FROM texts") == []


async def test_an_empty_form_says_so(room):
    form = await room.ann.slash(room.channel, "train")
    assert "nothing to train on" in reply_of(await room.ann.submit_modal(form, {}))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"text": " "}, "no words"),
        ({"text": "?!..."}, "no words"),
        ({"text": "a" * 6000}, "6,000 characters"),
        ({"corpus": "emmma"}, "Try emma"),
        ({"corpus": "../config"}, "no corpus called"),
        ({"corpus": "x" * 6000}, "no corpus called"),
        ({"file": ("a.txt", bytes(range(256)) * 9)}, "binary"),
        ({"file": ("a.txt", b"")}, "empty"),
    ],
)
async def test_bad_input_is_named_in_private_and_changes_nothing(room, options, cause):
    reply = await room.run("train", **options)
    assert reply.private
    assert cause in reply
    assert room.counts() == {}


@pytest.mark.settings(upload_mb=0.5)
async def test_a_large_upload_is_refused_before_it_is_downloaded(room, monkeypatch):
    monkeypatch.delattr("discord.Attachment.read")
    reply = await room.run("train", file=("big.txt", b"word " * 200_000))
    assert "big.txt is 1.0 MB, over the limit of 0.5 MB" in reply


async def test_every_format_gives_the_same_counts(room):
    await room.train("\n\n".join(STORY))
    for suffix, make in MAKERS.items():
        channel = room.school.create_text_channel(suffix.strip("."))
        assert "Learnt!" in await room.run(
            "train", where=channel, file=(f"story{suffix}", make(STORY))
        )
        assert room.counts(where=channel) == room.counts(), suffix


async def test_every_unreadable_file_gets_its_cause(room):
    for name, (make, cause) in BAD_FILES.items():
        reply = await room.run("train", file=(name, make()))
        assert reply.private
        assert cause in reply
    assert room.counts() == {}


@pytest.mark.settings(read_seconds=0.001)
async def test_a_file_past_the_time_limit_is_refused_and_the_bot_goes_on(room):
    reply = await room.run("train", file=("slow.pdf", MAKERS[".pdf"](STORY)))
    assert "limit of 0.001 seconds" in reply
    await room.train()


@pytest.mark.settings(worker_memory_mb=450)
@pytest.mark.skipif("sys.platform != 'linux'")
async def test_a_file_past_the_memory_cap_is_refused_and_the_bot_goes_on(room):
    reply = await room.run("train", file=("dense.txt", b"a,b " * 6_000_000))
    assert "memory" in reply
    assert room.counts() == {}
    assert "Learnt!" in await room.run("train", corpus="austen-style")


async def test_long_work_shows_progress_and_a_late_error_is_still_private(room):
    reply = await room.run("train", file=("long.txt", b"Cats nap. " * 20_000))
    assert "Learnt!" in reply
    assert not reply.content
    assert any("⏳" in str(request.json) for request in room.env.http_requests)

    reply = await room.run("train", file=("bad.txt", b"?! " * 900_000))
    assert reply.private
    assert "no words" in reply
    assert len(room.channel.history(viewer=room.bob)) == 1


async def test_the_picker_puts_pride_and_prejudice_first_and_marks_downloads(room):
    choices = await room.suggestions("train", "corpus")
    assert choices[0]["name"] == "Pride and Prejudice · will download"
    assert [c["name"] for c in await room.suggestions("train", "corpus", "SPOT")] == [
        "See Spot · ready"
    ]
