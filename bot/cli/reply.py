"""prattle reply"""

import click

from bot.cli.generate import show_writing
from bot.cli.terminal import NAME, Terminal, argument, twin
from bot.ui.problems import care_card
from bot.usecases import reply as replying
from bot.usecases.common import CareError


@click.command()
@argument("message", nargs=-1, required=True, type=NAME)  # it is heard in full below
@twin("temperature seed explain")
async def reply(terminal: Terminal, message: str) -> None:
    """Answer a message playfully, in the model's voice."""
    heat = terminal.options.temperature
    try:
        show_writing(terminal, await replying.reply(terminal.caller, message, heat, terminal.seed))
    except CareError as care:
        data: dict[str, object] = {"text": str(care), "stop": "end", "steps": [], "subject": None}
        terminal.show(care_card(care), data | {"kind": care.concern.kind})
