"""Gives brands, products and sources readable names. Those with one name are merged for good."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from difflib import get_close_matches

from db.analysis.segments import Kind
from db.reviews import names
from langnghe.ingest.files import Table, tidy_text
from langnghe.ingest.files.cells import ROUNDED, name_or_none
from langnghe.ingest.files.names import exact_roles, squashed
from langnghe.workspace import Workspace
from sentiment_core import UserError

_ALIKE = 0.9
_GROUPED_DIGITS = re.compile(r"\d{1,3}(?:[., ]\d{3})+")


def rename(workspace: Workspace, kind: Kind, new_names: Mapping[str, str]) -> None:
    """A blank new name gives a brand, product or source its own name back."""
    shown = {name: tidy_text(new) or name for name, new in new_names.items() if name}
    with workspace.db.write() as connection:
        names.rename(connection, kind, shown)


def known_spelling(workspace: Workspace, kind: Kind, typed: str) -> str | None:
    """The stored name that a new one is probably meant to be, as "Soundmax" is "SoundMax"."""
    typed = tidy_text(typed)
    with workspace.db.read() as connection:
        known = names.as_shown(connection, kind)
    if not typed or typed in known or typed in known.values():
        return None
    spellings = {squashed(each): shown for name, shown in known.items() for each in (name, shown)}
    close = get_close_matches(squashed(typed), filter(None, spellings), 1, _ALIKE)
    return spellings[close[0]] if close else None


def read_new_names(workspace: Workspace, table: Table) -> dict[str, str]:
    """From a file of two columns: the product as reviews name it, and its new name."""
    with workspace.db.read() as connection:
        known = names.as_shown(connection, "product")
    alike = Counter(map(_loosely, known))
    spellings = {_loosely(name): name for name in known if alike[_loosely(name)] == 1}

    def product(cell: str) -> str | None:
        return cell if cell in known else spellings.get(_loosely(cell))

    header, pairs = _two_columns(table)
    if table.has_header and any(map(product, header)):  # What looked like a header is a product.
        pairs.append(header)
    on_left, on_right = (sum(bool(product(pair[side])) for pair in pairs) for side in (0, 1))
    if on_right > on_left:
        pairs = [(right, left) for left, right in pairs]
    found: dict[str, str] = {}
    for cell, new in pairs:
        name = product(cell) or name_or_none(cell)
        if not name or not name_or_none(new):
            continue
        if name not in known and ROUNDED.fullmatch(name):
            raise UserError(
                "Excel has rounded a product code in {name} to {code}. Format that column as "
                "Text, and paste the codes again.",
                name=table.name,
                code=name,
            )
        if found.setdefault(name, new) != new:
            raise UserError(
                "{name} gives the product {product} two names: {first} and {second}. Keep one.",
                name=table.name,
                product=name,
                first=found[name],
                second=new,
            )
    return found


def _two_columns(table: Table) -> tuple[tuple[str, str], list[tuple[str, str]]]:
    """Their names and their rows. Empty columns and row numbers do not count."""
    cells: dict[str, list[str]] = {name: [] for name in table.columns}
    for chunk in table.chunks():
        for name in cells:
            cells[name] += chunk.column(name)
    filled = [name for name in cells if any(cells[name])]
    if len(filled) > 2:
        filled = [name for name in filled if "row_number" not in exact_roles(name)]
    if len(filled) != 2:
        raise UserError(
            "{name} should have two columns, the product as your files name it and its new name, "
            "but it has {count}.",
            name=table.name,
            count=len(filled),
        )
    left, right = filled
    return (left, right), list(zip(cells[left], cells[right], strict=True))


def _loosely(name: str) -> str:
    """Without what typing or a spreadsheet changes: case, spacing and the format of a number."""
    name = " ".join(unicodedata.normalize("NFKC", name_or_none(name) or name).casefold().split())
    if _GROUPED_DIGITS.fullmatch(name):
        name = re.sub(r"\D", "", name)
    return name.lstrip("0") if name.isdigit() else name
