"""The command reference and the glossary. Renew them with: python -m tests.reference"""

from pathlib import Path

import click

from bot.chat.features import declared_commands
from bot.cli.main import prattle
from cogs.help.glossary import GLOSSARY

PAGE = Path(__file__).parents[1] / "docs/reference.md"
GLOSSARY_PAGE = PAGE.with_name("glossary.md")


def terminal_commands(group=prattle, before=""):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        if isinstance(command, click.Group):
            yield from terminal_commands(command, f"{before}{name} ")
        else:
            yield before + name, command


def reference():
    lines = [
        "# Command reference",
        "",
        "This page is made from the code by `python -m tests.reference`.",
    ]
    lines += ["[Commands](commands.md) explains how they behave.", "", "## In Discord"]
    for name, command in declared_commands().items():
        lines += ["", f"### /{name}", "", f"{command.description}."]
        lines += ["", "| option | meaning | values |", "| --- | --- | --- |"] * bool(
            command.parameters
        )
        for each in command.parameters:
            values = ", ".join(str(choice.value) for choice in each.choices)
            values = values or " to ".join(
                f"{n:,}" for n in (each.min_value, each.max_value) if each.max_value
            )
            lines.append(
                f"| `{each.name}`{' (needed)' * each.required} | {each.description} | {values} |"
            )
    lines += [
        "",
        "## In the terminal",
        "",
        "| command | what it does | options |",
        "| --- | --- | --- |",
    ]
    for name, command in terminal_commands():
        places = [
            each.human_readable_name for each in command.params if isinstance(each, click.Argument)
        ]
        flags = [f"`{each.opts[0]}`" for each in command.params if isinstance(each, click.Option)]
        lines.append(
            f"| `{' '.join(['prattle', name, *places])}` | {command.help} | {' '.join(flags)} |"
        )
    return "\n".join(lines) + "\n"


def glossary():
    rows = [f"| {word} | {meaning} |" for word, meaning in GLOSSARY.items()]
    note = "`/help` shows this too. This page is made from the code by `python -m tests.reference`."
    return "\n".join(["# Glossary", "", note, "", "| word | meaning |", "| --- | --- |", *rows, ""])


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8")
    GLOSSARY_PAGE.write_text(glossary(), "utf-8")
