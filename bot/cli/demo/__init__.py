"""prattle demo"""

import asyncio
import tempfile
from importlib.util import find_spec
from pathlib import Path

import click

from bot.errors import UserError


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="Default: any free port.")
@click.option("--browser/--no-browser", default=True, help="Open the page in your browser.")
def demo(port: int, browser: bool) -> None:
    """Try the bot on a simulated server. It needs no token, and keeps no model."""
    if not all(map(find_spec, ["simcord", "markdown_it", "linkify_it", "PIL"])):
        raise UserError('The demo needs its extra. In Prattle\'s folder: pip install ".[demo]"')
    from bot.cli.demo.serving import serve

    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(serve(Path(folder, "demo.db"), port, browser))
