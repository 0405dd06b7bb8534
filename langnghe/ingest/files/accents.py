"""Accents that were damaged before the file got here: repaired if they can be, else refused."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from langnghe.ingest.files.rows import Cell, RawRow, RawTable
from sentiment_core.errors import UserError

# UTF-8 that was written out as Latin-1, as in Facebook's own export.
_GARBLED = re.compile(r"á[º»]|Æ[¡¯°\xa0]|Ä[ƒ‘\x83\x90\x91]|Ã[\xa0-½]|[a-z]Ã|ð[Ÿ\x9f]")
# Windows has no letter for some bytes, and what it put in their place cannot be turned back.
_LOST = re.compile(r"(?:á[º»]|Ä)[?\ufffd]")
# A syllable with its vowel gone (s?n ph?m), or UTF-8 shown as Windows text (sáº£n pháº©m).
_DAMAGED = re.compile(
    r"\b(?:[bcdđghklmnpqrstvx]{1,3}[iuy]?)[?\ufffd]{1,2}(?:ng|nh|ch|[cmnptiuyoa])\b|á[º»]|Æ[°¡]|Ä‘",
    re.IGNORECASE,
)
_INTACT = re.compile(r"[\u1ea0-\u1ef9\u0300-\u0323]")


def is_repairable(text: str) -> bool:
    return bool(_GARBLED.search(text)) and not _LOST.search(text)


def repaired(raw: RawTable) -> RawTable:
    from ftfy import fix_encoding  # Slow to import, and few files need it.

    def repair(cell: Cell) -> Cell:
        return fix_encoding(cell) if isinstance(cell, str) and _GARBLED.search(cell) else cell

    def rows() -> Iterator[RawRow]:
        for line, cells in raw.rows():
            yield line, type(cells)(map(repair, cells))

    return replace(raw, rows=rows, columns=raw.columns and [*map(fix_encoding, raw.columns)])


def refuse_lost_accents(cells: Iterable[str], name: str) -> None:
    text = " ".join(cell[:300] for cell in cells if "://" not in cell)
    damaged = _DAMAGED.findall(text)
    if len(damaged) >= max(2, text.count(" ") / 50) and len(damaged) > len(_INTACT.findall(text)):
        raise UserError(
            'The Vietnamese accents in {name} were lost when it was saved: it has "{example}" '
            "where a word should be. Go back to the original and save it as an Excel Workbook "
            'or as "CSV UTF-8", not as plain "CSV".',
            name=name,
            example=damaged[0],
        )
