"""What the terminal twins share: their common options, and printing a card or its JSON."""

import asyncio
import functools
import io
import logging
import sys
import tempfile
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
import msgspec

from bot.config import load_settings
from bot.core import Caller, CareError, Said, Services, check_for_danger
from bot.core.rules import channel_mask
from bot.core.writing import parse_options
from bot.errors import UserError
from bot.predictors import registered
from bot.steering.options import METHODS, STORED_MODELS, Options
from bot.store.sources import Place
from bot.ui import Card, Pen
from bot.ui.drawing import draw

Twin = Callable[..., Awaitable[None]]

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
OUTPUT = click.Path(dir_okay=False, path_type=Path)
# As in Discord, plain text is a prompt, and is checked for danger.
NAME, PASSAGE = click.types.StringParamType(), click.types.StringParamType()


def argument(name: str, **kind: Any) -> Callable[[Any], Any]:
    """It can be given by its place, or by the name that it has in Discord."""
    is_needed = kind.pop("required", False)

    def merge(context: click.Context, _: click.Parameter, given: Any) -> Any:
        given = " ".join(given) if isinstance(given, tuple) else given
        named = context.meta.get(f"--{name}")
        if is_needed and named is None and given in (None, ""):
            raise click.UsageError(f"Give {name.upper()}, or --{name}.")
        return named if named is not None else "" if given is None else given

    def note(context: click.Context, _: click.Parameter, given: Any) -> None:
        context.meta[f"--{name}"] = given

    by_place = click.argument(
        name, required=False, metavar=f"[{name.upper()}]", callback=merge, **kind
    )
    by_name = click.option(
        f"--{name}",
        f"named_{name}",
        type=kind.get("type"),
        is_eager=True,
        expose_value=False,
        callback=note,
        help=f"The same as {name.upper()}.",
    )
    return lambda command: by_place(by_name(command))


_OPTIONS = {
    "prompt": argument("prompt", nargs=-1),
    "model": click.option("--model", type=click.Choice(STORED_MODELS), default="trigram"),
    "any_model": click.option("--model", type=click.Choice(registered()), default="trigram"),
    "temperature": click.option(
        "--temperature",
        type=NAME,
        default="normal",
        help="cold, cool, normal, hot, boiling or a number.",
    ),
    "sentences": click.option("--sentences", type=int, default=1),
    "strategy": click.option(
        "--strategy", type=NAME, default="", help="Such as 'top-k 3' or haiku."
    ),
    "method": click.option("--method", type=click.Choice(METHODS), default="sentence"),
    "source": click.option(
        "--source", type=NAME, default="", help="Use one source, by number or title."
    ),
    "seed": click.option("--seed", type=click.IntRange(0, 2**53), help="For the same rolls."),
    "explain": click.option("--explain", is_flag=True, help="Show why each word was chosen."),
    "force": click.option("--force", is_flag=True, help="Replace files that exist."),
    "picture": click.option("--picture", type=OUTPUT, help="Also save the chart, as PNG."),
}
_OF_A_RUN = ("prompt", "model", "temperature", "sentences", "strategy", "method")


@dataclass(frozen=True)
class Terminal:
    """A command's surroundings, and the values of the shared options that it takes."""

    caller: Caller
    pen: Pen
    as_json: bool
    options: Options
    source: str = ""
    seed: int | None = None
    explain: bool = False
    force: bool = False
    picture: Path | None = None

    def show(self, card: Card) -> None:
        if self.picture and card.picture:
            save_files({self.picture: draw(card.picture)}, force=True)
        if self.as_json:
            print_json(card.data)
        else:
            print_card(card)


# Each twin that is written out by hand, by its command's full name.
WRITTEN: dict[str, click.Command] = {}


def twin(
    name: str, shared: str = "", *, changes: bool = False, needs_database: bool = False
) -> Callable[[Twin], click.Command]:
    """Write out a twin that needs more options than its command has, or a quicker start."""

    def register(command: Twin) -> click.Command:
        run = with_terminal(shared, changes=changes, needs_database=needs_database)(command)
        WRITTEN[name] = click.command(name.split()[-1])(run)
        return WRITTEN[name]

    return register


def with_terminal(
    shared: str = "", *, changes: bool = False, needs_database: bool = False
) -> Callable[[Twin], Callable[..., None]]:
    """Give a command a Terminal, and the shared options that it names."""

    def decorate(command: Twin) -> Callable[..., None]:
        @click.option("--db", type=OUTPUT, help="The SQLite file.")
        @click.option(
            "--channel", type=NAME, default="local", help="A name, or a Discord channel's id."
        )
        @click.option("--json", "as_json", is_flag=True, help="Print JSON.")
        @functools.wraps(command)
        def run(**options: Any) -> None:
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(encoding="utf-8", errors="replace")
            logging.getLogger("bot").addHandler(logging.NullHandler())  # errors are printed once
            asyncio.run(_run(command, shared.split(), changes, needs_database, **options))

        for name in reversed(shared.split()):
            run = _OPTIONS[name](run)
        trial = click.option(
            "--corpus", "trial", type=NAME, help="Try a corpus. No saved model is touched."
        )
        return run if changes else trial(run)

    return decorate


async def _run(
    command: Twin,
    shared: list[str],
    changes: bool,
    needs_database: bool,
    db: Path | None,
    channel: str,
    as_json: bool,
    trial: str = "",
    **options: Any,
) -> None:
    async with AsyncExitStack() as stack:
        settings = load_settings(**({"database": str(db)} if db else {}))
        is_missing = not settings.database_path.exists()
        if is_missing and needs_database:
            raise UserError(f"There is no database at {settings.database_path}.")
        if trial or (is_missing and not changes):  # only looking must leave no file behind
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            settings = load_settings(database=str(Path(folder, "trial.db")))
        services = await Services.open(settings)
        stack.push_async_callback(services.close)
        caller = Caller(services, Place(channel), progress=show_progress)
        stack.callback(show_progress, "")
        passages = [] if options.pop("story", False) else _typed_as(PASSAGE, options)
        said = Said(_typed_as(click.STRING, options), passages)
        if (said.prompts or said.passages) and services.listening.model.is_here():
            await services.listening.prepare(show_progress)
        try:
            await check_for_danger(caller, said)
        except CareError as care:
            way_through = " If it is only a story, add --story." if care.may_be_a_story else ""
            raise UserError(f"{care}{way_through}") from None
        if trial:
            from bot.core.adding import add_sources, corpus_materials  # slow to load

            await add_sources(caller, await corpus_materials(caller, trial))
        taken = {name: options.pop(name) for name in map(_kept_as, shared)}
        of_a_run = parse_options(**{name: taken.pop(name) for name in _OF_A_RUN if name in taken})
        pen = Pen(await channel_mask(caller))
        await command(Terminal(caller, pen, as_json, of_a_run, **taken), **options)


def _kept_as(shared_option: str) -> str:
    return "model" if shared_option == "any_model" else shared_option


def _typed_as(kind: object, options: dict[str, Any]) -> list[str]:
    parameters = click.get_current_context().command.params
    given = [options.get(each.name or "") for each in parameters if each.type is kind]
    return [text for each in given if each for text in ([each] if isinstance(each, str) else each)]


def show_progress(status: str) -> None:
    if sys.stderr.isatty():
        print(f"\r\x1b[K{status[:78]}", end="", file=sys.stderr, flush=True)


def print_card(card: Card) -> None:
    show_progress("")
    if card.title:
        click.secho(card.title, bold=True)
    click.echo(card.text)
    if card.picture and card.picture.figures:
        click.echo("\n" + card.picture.figures)


def print_json(data: object) -> None:
    sys.stdout.write(msgspec.json.encode(data).decode() + "\n")


def save_files(files: dict[Path, bytes], force: bool) -> None:
    if not force and (taken := next((path for path in files if path.exists()), None)):
        raise UserError(f"{taken} exists already. Add --force to replace it.")
    for path, data in files.items():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        except OSError as error:
            raise UserError(f"Cannot write {path}: {error.strerror}.") from None
