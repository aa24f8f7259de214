"""prattle reply"""

from dataclasses import replace

from bot.cli.terminal import NAME, Terminal, argument, twin
from bot.cli.writing import show_writing
from bot.core import CareError
from bot.ui.problems import care_card
from cogs.reply import replying


@twin("reply", "temperature seed explain")
@argument("message", nargs=-1, required=True, type=NAME)  # it is heard in full below
async def reply(terminal: Terminal, message: str) -> None:
    """Answer a message playfully, in the model's voice."""
    heat = terminal.options.temperature
    try:
        show_writing(terminal, await replying.reply(terminal.caller, message, heat, terminal.seed))
    except CareError as care:
        data: dict[str, object] = {"text": str(care), "stop": "end", "steps": [], "subject": None}
        terminal.show(replace(care_card(care), data=data | {"kind": care.concern.kind}))
