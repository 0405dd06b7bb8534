"""Accents that were damaged before the file got here: repaired if they can be, else refused."""

import re
from dataclasses import replace

from langnghe.ingest.files.cells import Cell
from langnghe.ingest.files.table import Rows, Table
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


def is_repairable(table: Table) -> bool:
    text = " ".join(table.columns + _first_cells(table))
    return bool(_GARBLED.search(text)) and not _LOST.search(text)


def repaired(table: Table) -> Table:
    from ftfy import fix_encoding  # Slow to import, and few files need it.

    def repair(cell: Cell) -> Cell:
        return fix_encoding(cell) if isinstance(cell, str) and _GARBLED.search(cell) else cell

    def rows() -> Rows:
        return ((line, type(cells)(map(repair, cells))) for line, cells in table.all_rows())

    return replace(table, all_rows=rows, columns=[*map(fix_encoding, table.columns)])


def refuse_lost_accents(table: Table) -> None:
    text = " ".join(cell[:300] for cell in _first_cells(table) if "://" not in cell)
    damaged = _DAMAGED.findall(text)
    if len(damaged) >= max(2, text.count(" ") / 50) and len(damaged) > len(_INTACT.findall(text)):
        raise UserError(
            'The Vietnamese accents in {name} were lost when it was saved: it has "{example}" '
            "where a word should be. Go back to the original and save it as an Excel Workbook "
            'or as "CSV UTF-8", not as plain "CSV".',
            name=table.name,
            example=damaged[0],
        )


def _first_cells(table: Table) -> list[str]:
    return [cell for column in table.sample.values() for cell in column[:200]]
