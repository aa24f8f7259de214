"""The labs in docs/, and a class of thirty with no lesson running."""

import re
from collections import Counter
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"
TEACHER_COMMANDS = [
    ("teacher reset", {}),
    ("teacher lock", {"locked": False}),
    ("teacher weight", {"source": "hen", "weight": 0}),
    ("teacher filter", {"enabled": False}),
    ("teacher marks", {}),
    ("teacher groups", {}),
]


def steps_in(page):
    """Each `who /command name:value ... → what they see` line. A [button] has no options."""
    lines = re.findall(r"^(teacher|student|group) +(.*)", page.read_text("utf-8"), re.M)
    for who, line in lines:
        typed, _, seen = line.partition(" → ")
        command, *parts = re.split(r" (\w+):", typed)
        values = [int(each) if each.isdigit() else each == "True" or each for each in parts[1::2]]
        yield who, command, dict(zip(parts[::2], values, strict=True)), seen


async def test_every_step_of_the_labs_runs(room):
    steps = list(steps_in(DOCS / "labs.md"))
    for who, command, options, _ in steps:
        reply = await room.run(
            command[1:], room.teacher if who == "teacher" else room.ann, **options
        )
        assert not reply.private or "Show the class" in reply.buttons, (command, reply)
    assert len(steps) == 20


async def test_a_class_of_thirty_over_two_channels_and_a_thread(room):
    students = [room.student(f"student{number}") for number in range(30)]
    thread = await room.thread()
    learnt = await room.run("train", room.teacher, corpus="hungry-hen")
    hen = room.counts()
    await room.press(
        await room.run("generate", students[0], thread),
        "Use the parent channel's sources",
        students[0],
    )
    lock = await room.run("teacher lock", room.teacher)
    await room.run("teacher lock", room.teacher, thread, locked=False)
    game, contest = (
        await room.run("play next-word", room.teacher),
        await room.run("lab rewards", room.teacher),
    )

    said = Counter()
    for number, student in enumerate(students):
        assert "locked" in await room.run("train", student, text="Teachers smell.")
        await room.train(
            f"I like n{number}.", who=student, where=thread if number < 5 else room.other_channel
        )
        assert f"{number + 1} vote" in await room.press(game, game.buttons[number % 2], student)
        said[
            (await room.run("generate", student, prompt="ate a", seed=number)).sentence.split()[2]
        ] += 1
    assert said.most_common(1)[0][0] == "seed."
    assert room.counts("bigrams", room.other_channel)["i like"] == 25
    assert room.counts("bigrams", thread)["i like"] == 5

    # Even where a server shows /teacher to everyone, each action checks for itself.
    [registered] = [
        each for each in await room.env.bot.tree.fetch_commands() if each.name == "teacher"
    ]
    assert registered.default_member_permissions.manage_channels
    room.school.set_command_permissions(registered, {room.school.default_role: True})
    for student in students[:3]:
        for command, options in [
            *TEACHER_COMMANDS,
            ("teacher copy", {"channel": room.other_channel}),
        ]:
            assert "Only a teacher" in await room.run(command, student, **options)
        for message, button in ((lock, "Unlock"), (game, "Reveal"), (contest, "Close the round")):
            assert "Only a teacher" in await room.press(message, button, student)
        assert "locked" in await room.press(learnt, "Undo", student)
        assert "locked" in await room.run("model remove", student, source="hen")
    assert room.counts() == hen

    assert (await room.press(game, "Reveal", room.teacher)).text.count("15 votes") == 2
    await room.press(lock, "Unlock", room.teacher)
    await room.train(who=students[0])
    await room.press(await room.run("teacher reset", room.teacher), "Reset the model", room.teacher)
    assert room.counts() == {}
    assert room.counts(where=thread).items() >= hen.items()
