"""Wiping the last traces of deleted rows from a database file and its journal.

SQLite zeroes a row when it deletes it (secure_delete). But when it has moved that row between
pages, an old copy can lie in the unused middle of a page. VACUUM would clear those by writing
everyone's text again, twice. This looks at each page, and writes only those that have a trace.
The layout is in section 1.6 of https://www.sqlite.org/fileformat.html.
"""

import mmap
import os
import sqlite3
import struct
import subprocess
import sys
from contextlib import closing
from pathlib import Path

_HEADER_BYTES = {2: 12, 5: 12, 10: 8, 13: 8}  # by a page's first byte; no other page has rows
_PATIENCE_SECONDS = 5


def wipe(path: Path) -> bool:
    """False if another program is using the file, or the disk refuses."""
    try:
        with closing(sqlite3.connect(path, _PATIENCE_SECONDS, isolation_level=None)) as connection:
            [(page_size,)] = connection.execute("PRAGMA page_size")
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            connection.execute("BEGIN IMMEDIATE")
            # With the write lock held and the journal empty, nothing else can change the file.
            if Path(f"{path.resolve()}-wal").stat().st_size:
                return False
            # In another process, because closing a file drops all of a process's locks on it.
            command = [
                sys.executable,
                "-I",
                "-S",
                __file__,
                str(path),
                str(page_size),
                str(os.getpid()),
            ]
            subprocess.run(command, stderr=subprocess.DEVNULL, check=True)
            # This commit also makes other connections drop the pages that they have cached.
            connection.execute("DELETE FROM wipe_due")
            connection.commit()
    except (sqlite3.Error, OSError, subprocess.CalledProcessError):
        return False
    return True


def _clear_unused_space(path: Path, page_size: int, lock_holder: int) -> None:
    """A page is a header, two bytes for each row, unused space, and then the rows."""
    with path.open("r+b") as file, mmap.mmap(file.fileno(), 0) as pages:
        for start in range(page_size, len(pages), page_size):  # the first holds the schema
            kind, _, rows, first_row = struct.unpack_from(">BHHH", pages, start)
            if kind in _HEADER_BYTES and first_row <= page_size:
                unused = slice(start + _HEADER_BYTES[kind] + 2 * rows, start + first_row)
                zeros = bytes(len(found := pages[unused]))
                if found != zeros:
                    if os.name == "posix" and os.getppid() != lock_holder:
                        sys.exit("The lock has gone with the process that held it.")
                    pages[unused] = zeros
        pages.flush()


if __name__ == "__main__":
    _clear_unused_space(Path(sys.argv[1]), *map(int, sys.argv[2:]))
