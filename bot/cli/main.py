"""The `prattle` command. A subcommand's module is loaded only when it runs, for a quick start."""

import gc
import os
import sys
from importlib import import_module

import click
import truststore

from bot.errors import DamageError, UserError

_MODULES = {
    "run": "run",
    "demo": "demo",
    "train": "train",
    "generate": "generate",
    "reply": "reply",
    "predict": "inside",
    "compare": "inside",
    "score": "inside",
    "model": "model",
    "lab": "lab",
    "teacher": "teacher",
    "forget-me": "teacher",
    "corpora": "corpora",
    "listener": "listener",
    "backup": "backup",
    "health": "health",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        if cmd_name not in ("run", "demo"):
            gc.set_threshold(100_000)  # a short run makes many objects, and almost no garbage
        module = import_module(f"bot.cli.{_MODULES[cmd_name]}")
        command: click.Command = getattr(module, cmd_name.replace("-", "_"))
        return command


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="prattle-bot")
def prattle() -> None:
    """Build a language model and look inside it, in Discord or here."""


def main(arguments: list[str] | None = None) -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's threads only slow the start
    truststore.inject_into_ssl()  # python.org's Python for macOS has no certificates of its own
    try:
        prattle(arguments, "prattle", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
    except click.ClickException as error:
        return _fail(error.format_message())
    except DamageError as error:
        return _fail(error.for_host)
    except UserError as error:
        may_be_a_story = getattr(error, "may_be_a_story", False)
        return _fail(str(error) + " If it is only a story, add --story." * may_be_a_story)
    except OSError as error:  # a path that cannot even be looked at
        return _fail(
            f"Cannot use {error.filename}: {error.strerror}." if error.filename else str(error)
        )
    except click.Abort:
        return _fail("Stopped.")
    return 0


def _fail(message: str) -> int:
    printable = "".join(letter if letter.isprintable() else " " for letter in message)
    print("prattle:", *printable.split(), file=sys.stderr)
    return 1
