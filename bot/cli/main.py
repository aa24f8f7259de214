"""The `prattle` command. A subcommand's module is loaded only when it runs, for a quick start."""

import gc
import os
import sys
from importlib import import_module
from pathlib import Path

import click
import truststore

from bot.errors import DamageError, UserError

_FOR_THE_HOST = ("run", "demo", "corpora", "listener", "backup", "health")


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*_FOR_THE_HOST, *_twins()]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in ("run", "demo"):
            gc.set_threshold(100_000)  # a short run makes many objects, and almost no garbage
        if cmd_name in _FOR_THE_HOST:
            command: click.Command = getattr(import_module(f"bot.cli.{cmd_name}"), cmd_name)
            return command
        return _written_twin(cmd_name) or _twins(cmd_name).get(cmd_name)


def _written_twin(name: str) -> click.Command | None:
    """If its feature's terminal.py has it, discord.py need not be loaded."""
    from bot.cli.terminal import WRITTEN

    _load_written_twins(name)
    return WRITTEN.get(name)


def _twins(wanted: str = "") -> dict[str, click.Command]:
    """Those of the feature with this name, or else of every feature."""
    from bot.chat.features import declared_in, modules_in
    from bot.cli.twins import twin_of

    features = modules_in("cogs")
    twins: dict[str, click.Command | None] = {}
    for feature in [wanted] if wanted in features else features:
        _load_written_twins(feature)
        twins |= {each.name: twin_of(each) for each in declared_in(features[feature])}
    return {name: twin for name, twin in twins.items() if twin}


def _load_written_twins(feature: str) -> None:
    if Path(*import_module("cogs").__path__, feature, "terminal.py").is_file():
        import_module(f"cogs.{feature}.terminal")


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
        return _fail(str(error))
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
