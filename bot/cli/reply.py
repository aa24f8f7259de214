"""prattle reply"""

import click

from bot.cli import terminal as shared
from bot.cli.generate import explain_option, show_writing
from bot.cli.terminal import Terminal, twin
from bot.steering.temperature import parse_temperature
from bot.usecases import reply as replying


@click.command()
@click.argument("message", nargs=-1, required=True)
@shared.temperature_option
@shared.seed_option
@explain_option
@twin()
async def reply(
    terminal: Terminal, message: tuple[str, ...], temperature: str, seed: int | None, explain: bool
) -> None:
    """Answer a message playfully, in the model's voice."""
    heat = parse_temperature(temperature)
    writing = await replying.reply(terminal.caller, " ".join(message), heat, seed)
    show_writing(terminal, writing, explain, None)
