"""The real `prattle demo` process, driven in a real browser."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

BROWSER = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)


@contextmanager
def demo_page(width=1100, height=900):
    command = [sys.executable, "-u", "-m", "bot", "demo", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as demo:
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
                yield page, printed
        finally:
            demo.terminate()
    assert demo.returncode == 0


def type_command(page, command, **options):
    composer = page.locator("#channel-composer")
    page.locator("#channel-composer-input").fill(command)
    page.locator("#command-picker-listbox").get_by_role("option").first.click()
    for name, value in options.items():
        composer.get_by_role("option", name=name).click()
        if name == "file":
            composer.locator("input[type=file]").set_input_files(value)
        else:
            page.keyboard.type(value)
    composer.get_by_role("button", name="Send").click()
    expect(page.locator("#channel-composer-input")).to_be_visible(timeout=30_000)


@pytest.mark.skipif(not BROWSER and not os.environ.get("CI"), reason="needs Chromium on the PATH")
def test_the_demo_in_a_browser(tmp_path):
    with demo_page() as (page, printed):
        assert "teacher: /train corpus:austen-style" in printed
        assert "Why these words?" in printed
        channel = page.locator("#channel-message-list")
        channel.get_by_role("button", name="Hotter").click()
        expect(channel).to_contain_text("hot temperature")

        (tmp_path / "owls.txt").write_text("Owls hoot at dusk.")
        type_command(page, "/train", file=tmp_path / "owls.txt")
        expect(channel).to_contain_text("5 tokens in 1 sentence")
        type_command(page, "/generate", prompt="owls hoot")
        expect(channel).to_contain_text("Owls hoot at dusk.")
        channel.get_by_role("button", name="Why these words?").last.click()
        expect(channel).to_contain_text("owls hoot → at · 100%")
