"""Repairs UTF-8 that was written out as Latin-1, as in Facebook's own export."""

import re
from collections.abc import Iterator
from dataclasses import replace

from langnghe.ingest.files.rows import Cell, Row, Source

_GARBLED = re.compile(r"á[º»]|Æ[¡¯°\xa0]|Ä[ƒ‘\x83\x90\x91]|Ã[\xa0-½]|[a-z]Ã|ð[Ÿ\x9f]")
# Windows has no letter for some bytes, and what it put in their place cannot be turned back.
_LOST = re.compile(r"(?:á[º»]|Ä)[?\ufffd]")


def is_repairable(text: str) -> bool:
    return bool(_GARBLED.search(text)) and not _LOST.search(text)


def repaired(source: Source) -> Source:
    from ftfy import fix_encoding  # Slow to import, and few files need it.

    def repair(cell: Cell) -> Cell:
        return fix_encoding(cell) if isinstance(cell, str) and _GARBLED.search(cell) else cell

    def rows() -> Iterator[Row]:
        for line, cells in source.rows():
            yield line, type(cells)(map(repair, cells))

    return replace(
        source, rows=rows, columns=source.columns and [*map(fix_encoding, source.columns)]
    )
