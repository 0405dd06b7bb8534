"""Between names and the ids that rows and comments hold in their place."""

from functools import cache

from sqlalchemy import Connection, insert, select

from db.analysis.segments import DETAIL, split_ids
from db.engines.bulk import insert_rows
from db.reviews.spacing import single_spaced
from db.tables import names

# A kept column and its value.
Detail = tuple[str, str]


class NameIds:
    """For one transaction. The ids that it gives to new names exist once it is saved."""

    def __init__(self, connection: Connection) -> None:
        stored = connection.execute(select(names)).all()
        self._ids: dict[tuple[str, str], int] = {(row.kind, row.name): row.id for row in stored}
        self._names = {id: name for name, id in self._ids.items()}
        self._shown: dict[tuple[str, str], str] = {(r.kind, r.name): r.shown for r in stored}
        self._shown_alike = {(r.kind, single_spaced(r.name)): r.shown for r in stored}
        self._last_id = max(self._names, default=0)
        self._new: list[tuple[int, str, str, str]] = []
        # A million rows share a few hundred of these.
        self.of_products, self.products = cache(self._of_products), cache(self._products)
        self.of_details, self.details = cache(self._of_details), cache(self._details)

    def id(self, kind: str, name: str) -> int:
        found = self._ids.get((kind, name))
        if found is None:
            found = self._last_id = self._ids[kind, name] = self._last_id + 1
            self._names[found] = kind, name
            shown = self._shown_alike.setdefault((kind, single_spaced(name)), name)
            self._new.append((found, kind, name, shown))
        return found

    def name(self, id: int) -> str:
        return self._names[id][1]

    def shown(self, kind: str, name: str) -> str:
        """A new name is shown as one that differs from it only in spacing."""
        alike = self._shown_alike.get((kind, single_spaced(name)), name)
        return self._shown.get((kind, name), alike)

    def save(self, connection: Connection) -> None:
        insert_rows(connection, insert(names), self._new)
        self._new.clear()

    def _of_products(self, products: tuple[str, ...]) -> str:
        return ",".join(map(str, sorted({self.id("product", name) for name in products or [""]})))

    def _of_details(self, details: tuple[Detail, ...]) -> str:
        return ",".join(map(str, sorted(self.id(DETAIL + name, value) for name, value in details)))

    def _products(self, ids: str) -> tuple[str, ...]:
        return tuple(filter(None, map(self.name, split_ids(ids))))

    def _details(self, ids: str) -> tuple[Detail, ...]:
        found = (self._names[id] for id in split_ids(ids))
        return tuple(sorted((kind.removeprefix(DETAIL), value) for kind, value in found))
