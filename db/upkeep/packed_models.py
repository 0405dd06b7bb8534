"""Carries the folders of trained models inside a backup, so that it stays one file."""

import sqlite3
from collections.abc import Sequence
from pathlib import Path

_PIECE_BYTES = 1 << 24


def pack(backup: sqlite3.Connection, folders: Sequence[Path]) -> None:
    backup.execute("BEGIN")
    backup.execute("CREATE TABLE packed_models (path TEXT NOT NULL, piece BLOB NOT NULL)")
    for path in (path for folder in folders for path in folder.iterdir() if path.is_file()):
        with path.open("rb") as file:
            while piece := file.read(_PIECE_BYTES):
                name = f"{path.parent.name}/{path.name}"
                backup.execute("INSERT INTO packed_models VALUES (?, ?)", (name, piece))
    backup.execute("COMMIT")


def unpack(backup: sqlite3.Connection, target: Path) -> None:
    """Writes the folders under `target`, and leaves the backup a plain database."""
    target.mkdir()
    if not backup.execute("SELECT 1 FROM sqlite_master WHERE name = 'packed_models'").fetchone():
        return
    for name, piece in backup.execute("SELECT path, piece FROM packed_models ORDER BY rowid"):
        # A backup comes from outside, so its paths must not be able to lead anywhere else.
        if (path := (target / name).resolve()).parent.parent == target.resolve():
            path.parent.mkdir(exist_ok=True)
            with path.open("ab") as file:
                file.write(piece)
    backup.executescript("DROP TABLE packed_models; VACUUM;")
