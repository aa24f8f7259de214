"""Reading the files that a command names."""

from pathlib import Path

from bot.errors import UserError
from bot.usecases.common.limits import check_size
from bot.usecases.counting import Material

LARGEST_FILE_MB = 200


def read_file(path: Path) -> Material:
    try:
        check_size(path.name, path.stat().st_size, LARGEST_FILE_MB)
        return Material.file(path.name, path.read_bytes())
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
