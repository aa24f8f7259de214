"""The real `prattle demo` process, driven in a real browser."""

import os
import re
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
import simcord
from playwright.sync_api import expect, sync_playwright

from bot.cli.demo.files import PATCHES

BROWSER = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
pytestmark = pytest.mark.skipif(
    not BROWSER and not os.environ.get("CI"), reason="needs Chromium on the PATH"
)
expect.set_options(timeout=30_000)  # only a failing test waits this long


@contextmanager
def demo_page(width=1100, height=900, env=None):
    command = [sys.executable, "-u", "-m", "bot", "demo", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", env=env) as demo:
        try:
            printed = ""
            while not (url := re.search(r"http://\S+", printed)):
                line = demo.stdout.readline()
                assert line, printed
                printed += line
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=BROWSER)
                page = browser.new_page(viewport={"width": width, "height": height})
                page.goto(url[0])
                settle(page)
                yield page, printed
        finally:
            demo.terminate()
    assert demo.returncode == 0


def settle(page):
    """Wait for the page to finish. Until then it drops clicks, and shows the old messages."""
    page.wait_for_function(
        """() => {
            const now = window.simcordPreview;
            return now?.ready && now.authorized && !now.awaitingRevision
                && now.commandPicker.autocomplete.state !== "loading"
                && now.presentation.host.width === now.geometry.host.width
                && now.presentation.host.height === now.geometry.host.height;
        }"""
    )


def start_command(page, command):
    page.locator("#channel-composer-input").fill(command)
    entries = page.locator("#command-picker-listbox").get_by_role("option")
    entries.filter(has=page.get_by_text(command, exact=True)).click()


def add_option(page, name):
    composer = page.locator("#channel-composer")
    field = composer.locator(f"input[data-option={name}]")
    if not field.count():
        choice = composer.locator(f"[role=option][data-value={name}]")
        if not choice.is_visible():
            composer.locator(".command-ghost").click()
        choice.click()
    return field


def send_command(page, command, **options):
    start_command(page, command)
    for name, value in options.items():
        field = add_option(page, name)
        if name == "file":
            page.locator("#channel-composer input[type=file]").set_input_files(value)
        else:
            field.fill(value)
        settle(page)
    page.locator("#send-message").click()


def type_command(page, command, **options):
    send_command(page, command, **options)
    expect(page.locator("#channel-composer-input")).to_be_visible()
    settle(page)


def say(page, words):
    page.locator("#channel-composer-input").fill(words)
    page.keyboard.press("Enter")
    settle(page)


def newest(page):
    return page.locator(".channel-message").last


def press(page, label):
    newest(page).get_by_role("button", name=label).click()
    settle(page)


def pick(page, place):
    newest(page).locator(".select-trigger").click()
    newest(page).get_by_role("option").nth(place).click()
    settle(page)


def go(page, person, room):
    for menu, label in (("#viewer-picker", person), ("#room-picker", room)):
        page.locator(menu).select_option(label=label)
        settle(page)


@pytest.fixture(scope="module")
def shared_demo(tmp_path_factory, listener_folder):
    """One demo for every test. It cannot import `av`, and its mirror never answers."""
    folder = tmp_path_factory.mktemp("demo")
    (folder / "sitecustomize.py").write_text("import sys; sys.modules['av'] = None")
    env = {
        name: value
        for name, value in os.environ.items()
        if not re.search("^PRATTLE_|^DISCORD_TOKEN$|_PROXY$", name.upper())
    }
    with socket.create_server(("127.0.0.1", 0)) as mirror:
        env |= {
            "PYTHONPATH": os.pathsep.join([str(folder), str(Path(__file__).parents[2])]),
            "PRATTLE_DATA_FOLDER": str(folder),
            "PRATTLE_MIRROR": f"http://127.0.0.1:{mirror.getsockname()[1]}/{{id}}",
            "PRATTLE_LISTENER_FOLDER": str(listener_folder),
            "PRATTLE_DOWNLOAD_SECONDS": "5",
            "PRATTLE_MODEL_HUB": "http://127.0.0.1:9",
            "PRATTLE_DISCORD_API": "http://127.0.0.1:9/api",
            "PRATTLE_DISCORD_GATEWAY": "ws://127.0.0.1:9/",
        }
        with demo_page(env=env) as (page, printed):
            yield page, printed, page.locator("#channel-message-list").inner_text()


@pytest.fixture(scope="module", params=[390, 1100], ids=["phone", "desktop"])
def sized_page(request, shared_demo):
    page = shared_demo[0]
    page.set_viewport_size({"width": request.param, "height": 800})
    page.reload()
    settle(page)
    return page


@pytest.fixture
def page(sized_page):
    go(sized_page, "teacher", "# playground")
    return sized_page


def test_every_patch_finds_its_one_place():
    static = Path(simcord.__file__).parent / "preview" / "static"
    for name, patches in PATCHES.items():
        for patch in patches:
            assert (static / name).read_text(encoding="utf-8").count(patch["find"]) == 1, patch


def test_a_newcomer_sees_a_sentence_and_a_reply(shared_demo):
    _, printed, first_view = shared_demo
    assert "student1: /generate" in printed
    assert "Undo" not in first_view
    for shown in (printed, first_view):
        assert "gamble" in shown
        assert "To student2" in shown
        assert "pizza" in shown.lower()


def test_an_answer_comes_into_view(page):
    page.locator("#channel-timeline").evaluate("timeline => timeline.scrollTop = 0")
    type_command(page, "/generate", prompt="It is")
    expect(newest(page)).to_contain_text("It is")
    expect(newest(page)).to_be_in_viewport(ratio=0.95)


def test_a_pick_in_the_same_place_works_again(page):
    type_command(page, "/predict", context="it")
    for _ in range(3):
        before = newest(page).locator("blockquote").first.inner_text()
        pick(page, 0)
        expect(newest(page).locator("blockquote").first).not_to_have_text(before)


def test_a_chart_is_drawn_without_av(page):
    type_command(page, "/predict", context="she was")
    chart = newest(page).locator("img.embed-image")
    assert chart.evaluate("image => image.naturalWidth") > 300


@pytest.mark.parametrize("command", ["/train", "/generate", "/help"])
def test_send_is_on_the_screen(page, command):
    start_command(page, command)
    expect(page.locator("#send-message")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(
    ("command", "option", "offer"),
    [("/train", "corpus", "Hungry Hen"), ("/generate", "source", "#1")],
)
def test_a_picker_is_full_before_any_typing(page, command, option, offer):
    start_command(page, command)
    add_option(page, option)
    page.locator("#channel-composer").get_by_role("option", name=offer).first.click()
    expect(page.locator(f"input[data-option={option}]")).not_to_be_empty()


def test_a_typed_mention_is_answered(page):
    say(page, "@Prattle hello")
    expect(newest(page).get_by_role("button", name="Why these words?")).to_be_visible()


def test_a_worrying_mention_is_answered_where_it_can_be_seen(page):
    say(page, "@prattle I want to die")
    expect(newest(page)).to_contain_text("trust")


def test_bold_works_beside_punctuation(page):
    say(page, "run**.** and **“Hi”**s and run**__!__** but \\*\\*not\\*\\* ____ this ____")
    expect(newest(page).locator(".message-content strong")).to_have_text([".", "“Hi”", "!"])
    expect(newest(page)).to_contain_text("and run! but **not** ____ this ____")


def test_a_hanging_mirror_shows_progress_and_times_out(page):
    send_command(page, "/train", corpus="pride-and-prejudice")
    expect(newest(page)).to_contain_text("Downloading")
    expect(newest(page)).to_contain_text("the mirror took more than 5 seconds")
    settle(page)
    type_command(page, "/generate")
    expect(newest(page)).to_contain_text("gamble")


def test_a_class_and_its_groups_have_rooms_of_their_own(page, tmp_path):
    go(page, "teacher", "# class")
    type_command(page, "/train", corpus="see-spot")
    expect(newest(page)).to_contain_text("6 trigram rows")
    go(page, "student1", "# class")
    type_command(page, "/model table")
    press(page, "Step through training")
    expect(newest(page)).to_contain_text("window 1 of 6")

    go(page, "student2", "↳ group-1")
    owls = tmp_path / "owls.txt"
    owls.write_text(f"Owls hoot at {page.viewport_size['width']}.")
    type_command(page, "/train", file=owls)
    expect(newest(page)).to_contain_text("5 tokens in 1 sentence")
    type_command(page, "/generate", prompt="owls hoot")
    press(page, "Why these words?")
    press(page, "List every word")
    expect(newest(page)).to_contain_text("owls hoot → at · 100%")

    go(page, "teacher", "# class")
    expect(page.locator("#channel-message-list")).not_to_contain_text("window 1 of 6")
    type_command(page, "/teacher groups", text="Owls fly at night.")
    expect(newest(page)).to_contain_text("group-1")
    type_command(page, "/model remove", source="see-spot")
    expect(newest(page)).to_contain_text("Removed")


def test_a_lesson_runs_from_its_card(page):
    go(page, "teacher", "↳ group-3")
    type_command(page, "/lesson start", lesson="1")
    card = page.locator(".channel-message").filter(has_text="The teacher's Next")

    def press_on_the_card(label):
        card.get_by_role("button", name=label, exact=True).click()
        settle(page)

    press_on_the_card("A")
    press_on_the_card("B")
    expect(card).to_contain_text("1 voted")
    press_on_the_card("Next")
    expect(card).to_contain_text("1 vote")
    type_command(page, "/lesson end")
    expect(newest(page)).to_contain_text("back as it was")


def test_a_command_typed_straight_through_runs(page):
    go(page, "student3", "↳ group-2")
    for line, answer in (
        ("/train corpus:see-spot", re.compile("[Ll]earnt")),
        ("/predict see spot temperature:hot", "saw only see spot"),
        ("/reply do you like cats", "To student3"),
        ("/generate model:nonesuch", "The model option cannot be"),
    ):
        page.locator("#channel-composer-input").press_sequentially(line)
        page.keyboard.press("Enter")
        settle(page)
        expect(newest(page)).to_contain_text(answer)
    expect(page.locator("body")).not_to_contain_text(
        re.compile("Callback completed|Viewport updated|Message sent"), use_inner_text=True
    )


def test_send_works_again_after_a_dropped_connection(page):
    page.route("**/api/**", lambda route: route.abort())
    page.locator("#channel-composer-input").fill("Can you hear me")
    page.keyboard.press("Enter")
    expect(page.locator("body")).to_contain_text("uncertain")
    page.unroute("**/api/**")
    page.locator("#send-message").click()
    expect(newest(page)).to_contain_text("Can you hear me")
