"""Bytes into text, and what is said of a file whose bytes cannot be read."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from charset_normalizer import from_bytes

from langnghe.ingest.files.limits import MAX_LINE_CHARS, MAX_UNPACKED_BYTES, MEGABYTE
from sentiment_core.errors import UserError

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1258"]
_HEAD_BYTES = 1 << 19


@dataclass(frozen=True)
class TextFile:
    path: Path
    name: str
    encoding: str
    head: str

    @contextmanager
    def open(self) -> Iterator[TextIO]:
        try:
            with self.path.open(encoding=self.encoding, newline="") as stream:
                yield stream
        except UnicodeError:
            raise UserError(
                "Part of {name} is damaged or in another encoding, as when files are joined or "
                'cut short. Export it again, as an Excel Workbook or as "CSV UTF-8".',
                name=self.name,
            ) from None

    def lines(self) -> Iterator[str]:
        with self.open() as stream:
            while line := stream.readline(MAX_LINE_CHARS + 1):
                if len(line) > MAX_LINE_CHARS:
                    raise UserError(
                        "{name} has a line of more than {limit} characters, so it is not a table "
                        "of reviews. Export it again with one review a row.",
                        name=self.name,
                        limit=MAX_LINE_CHARS,
                    )
                yield line

    def scale_up(self, rows_in_head: int) -> int:
        """About how many rows the file has, from how many its head has."""
        size = self.path.stat().st_size
        return round(rows_in_head * max(1, size / _HEAD_BYTES))


def open_text(path: Path, name: str) -> TextFile:
    with path.open("rb") as stream:
        head = stream.read(_HEAD_BYTES)
    if len(head) == _HEAD_BYTES:
        # The head must end with a whole character, in whichever of the encodings it is.
        ends = (n for n in range(len(head), 0, -4) if head[n - 1] < 0x80 and head[n - 2] < 0xD8)
        head = head[: next(ends, 0)]
    # No sample is judged for noise: by that measure "Màu vẫn ổn mà" in UTF-8 is Windows-1258.
    match = from_bytes(
        head, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    if match is None:
        raise unreadable(name)
    return TextFile(path, name, match.encoding.replace("utf_8", "utf_8_sig"), str(match))


def unreadable(name: str) -> UserError:
    return UserError(
        "{name} cannot be read: it is damaged, has a password, or is not a CSV, Excel, JSON, "
        'Parquet or text file. Open it in Excel and save a copy as "CSV UTF-8".',
        name=name,
    )


@contextmanager
def damage_explained(name: str, errors: tuple[type[Exception], ...]) -> Iterator[None]:
    try:
        yield
    except errors:
        raise unreadable(name) from None


def refuse_large_unpacked(size: int, name: str) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise UserError(
            '{name} unpacks to more than {limit} MB. Split it, or save it as "CSV UTF-8".',
            name=name,
            limit=MAX_UNPACKED_BYTES // MEGABYTE,
        )
