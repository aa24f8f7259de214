"""prattle listener"""

import asyncio

import click

from bot.cli.terminal import show_progress
from bot.config import load_settings
from bot.core.listening import Listening
from bot.errors import UserError


@click.command()
def listener() -> None:
    """Download and fit the model that tells when a message is serious, ahead of a class."""
    listening = Listening(load_settings())
    asyncio.run(listening.prepare(show_progress))
    show_progress("")
    if listening.listener is None:
        raise UserError(listening.trouble)
    click.echo(f"The listener is ready, in {listening.model.folder}.")
