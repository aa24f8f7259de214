"""prattle reply"""

import click

from bot.cli.generate import show_writing
from bot.cli.terminal import Terminal, argument, twin
from bot.usecases import reply as replying


@click.command()
@argument("message", nargs=-1, required=True)
@twin("temperature seed explain")
async def reply(terminal: Terminal, message: str) -> None:
    """Answer a message playfully, in the model's voice."""
    heat = terminal.options.temperature
    writing = await replying.reply(terminal.caller, message, heat, terminal.seed)
    show_writing(terminal, writing)
