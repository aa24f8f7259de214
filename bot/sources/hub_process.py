"""Downloading a model's files. It runs as a process of its own, which a shutdown can stop."""

import hashlib
import json
import os
import shutil
import sys
from pathlib import Path


def download(
    name: str, revision: str, files: dict[str, str], folder: Path, work: Path, endpoint: str
) -> None:
    """No file is moved into `folder` until all of them are whole."""
    os.environ["HF_HOME"] = str(work)  # the client writes there, and there may be no home
    import huggingface_hub as hub

    hub.get_session().head(endpoint, timeout=10)  # offline, the next call would retry for long
    for file, checksum in files.items():
        hub.hf_hub_download(
            name, file, revision=revision, local_dir=work, endpoint=endpoint, token=False
        )
        with (work / file).open("rb") as fetched:
            if checksum not in ("", hashlib.file_digest(fetched, "sha256").hexdigest()):
                raise ValueError(f"{file} is not the file that was expected")
    for file in files:
        (folder / file).parent.mkdir(exist_ok=True)
        (work / file).replace(folder / file)


def main(name: str, revision: str, files: dict[str, str], path: str, endpoint: str) -> None:
    from filelock import FileLock

    folder = Path(path)
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / ".lock"):  # the terminal and the bot may both want it
        work = folder / ".cache"
        shutil.rmtree(work, ignore_errors=True)  # left by a download that was killed
        try:
            if not all((folder / file).exists() for file in files):
                download(name, revision, files, folder, work, endpoint)
        finally:
            shutil.rmtree(work, ignore_errors=True)


if __name__ == "__main__":
    try:
        main(*json.loads(sys.argv[1]))
    except Exception as error:
        print(type(error).__name__, *str(error).split())
        sys.exit(1)
