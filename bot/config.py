"""Settings: the defaults here, then config.toml, then PRATTLE_* variables."""

import os
import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import platformdirs

from bot.errors import UserError

MEGABYTE = 1_000_000
Positive = Annotated[int, msgspec.Meta(gt=0)]
Amount = Annotated[float, msgspec.Meta(gt=0, le=1e9)]
Address = Annotated[str, msgspec.Meta(pattern=r"^(https?|wss?)://\S+$")]
ShardIds = list[Annotated[int, msgspec.Meta(ge=0)]]


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """config.toml says what each one is for."""

    data_folder: str = ""
    database: str = ""
    books_folder: str = ""
    corpus_folder: str = ""
    lesson_folder: str = ""
    listener_folder: str = ""
    transformer_folder: str = ""

    mirror: Address = "https://gutenberg.pglaf.org/cache/epub/{id}/pg{id}.txt"
    download_seconds: Amount = 60
    download_mb: Amount = 10

    transformer: Annotated[str, msgspec.Meta(pattern=r"^\w[\w.-]*/\w[\w.-]*$")] = (
        "HuggingFaceTB/SmolLM2-135M"
    )
    model_hub: Address = "https://huggingface.co"

    upload_mb: Amount = 25
    read_seconds: Amount = 60
    worker_memory_mb: Positive = 2000
    workers: Positive = 2
    cache_mb: Amount = 500
    sentence_tokens: Annotated[int, msgspec.Meta(gt=0, le=300)] = 100

    user_text_mb: Amount = 30
    user_saved_mb: Annotated[float, msgspec.Meta(ge=2, le=1e9)] = 10
    channel_text_mb: Amount = 100
    server_text_mb: Amount = 500
    user_per_minute: Positive = 240
    channel_per_minute: Positive = 3000
    server_per_minute: Positive = 10000

    help_line: Annotated[str, msgspec.Meta(pattern=r"\S", max_length=500)] = "findahelpline.com"

    explanation_days: Amount = 30
    marks_days: Amount = 90
    removed_server_days: Amount = 30

    shard_count: Annotated[int, msgspec.Meta(ge=0)] = 0
    shard_ids: ShardIds = []
    discord_api: Address = "https://discord.com/api/v10"
    discord_gateway: Address = "wss://gateway.discord.gg/"
    log_level: Literal["INFO", "WARNING", "ERROR"] = "INFO"

    def __post_init__(self) -> None:
        if "{id}" not in self.mirror:
            raise ValueError("`mirror` needs {id} where a book's number goes")
        if any(shard >= self.shard_count for shard in self.shard_ids):
            raise ValueError("each of `shard_ids` must be below `shard_count`")

    @property
    def database_path(self) -> Path:
        return self._path(self.database, "prattle.db")

    @property
    def books_path(self) -> Path:
        return self._path(self.books_folder, "books")

    @property
    def corpus_path(self) -> Path:
        return self._path(self.corpus_folder, "corpora")

    @property
    def lesson_path(self) -> Path:
        return self._path(self.lesson_folder, "lessons")

    @property
    def listener_path(self) -> Path:
        return self._path(self.listener_folder, "listener")

    @property
    def transformer_path(self) -> Path:
        return self._path(self.transformer_folder, f"transformers/{self.transformer}")

    def _path(self, setting: str, default_name: str) -> Path:
        folder = self.data_folder or platformdirs.user_data_dir("prattle", appauthor=False)
        return Path(setting or Path(folder, default_name)).expanduser()


def load_settings(**overrides: Any) -> Settings:
    values = _read_file()
    for name in Settings.__struct_fields__:
        if typed := os.environ.get(f"PRATTLE_{name.upper()}"):
            values[name] = typed.replace(",", " ").split() if name == "shard_ids" else typed
    if isinstance(level := values.get("log_level"), str):
        values["log_level"] = level.upper()
    try:
        return msgspec.convert(values | overrides, Settings, strict=False)
    except msgspec.ValidationError as error:
        problem = str(error).replace("`$.", "`")
        raise UserError(f"Bad setting in config.toml or a PRATTLE_ variable: {problem}.") from None


def _read_file() -> dict[str, Any]:
    named = os.environ.get("PRATTLE_CONFIG")
    path = Path(named or "config.toml")
    if not named and not path.exists():
        return {}
    try:
        values = tomllib.loads(path.read_text("utf-8-sig"))
    except (OSError, ValueError) as error:
        raise UserError(f"Cannot read the settings in {path} (UTF-8 TOML): {error}.") from None
    return values if named or _is_ours(values) else {}


def _is_ours(values: dict[str, Any]) -> bool:
    """Many programs have a config.toml. Ours has only lower-case names, and no tables."""
    return all(name.islower() and not isinstance(value, dict) for name, value in values.items())
