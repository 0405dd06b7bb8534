"""The brands, products, sources and kept columns in use, and the names that people give them."""

from collections.abc import Iterable, Mapping

from sqlalchemy import ColumnElement, Connection, delete, func, select

from db.analysis import facts, segments
from db.analysis.segments import DETAIL, Kind, split_ids
from db.derived_tables import facts as fact_table
from db.derived_tables import segment_products
from db.engines.bulk import update_rows
from db.engines.dialects import is_in
from db.reviews.name_ids import NameIds
from db.reviews.spacing import single_spaced
from db.tables import alert_marks, comments, import_rows, names, texts

_OF_ROWS = select(*import_rows.c["brand_id", "source_id", "product_ids", "detail_ids"]).distinct()
_OF_COMMENTS = select(comments.c.brand_id, comments.c.source_id).distinct()


def in_use(connection: Connection, kind: Kind, brands: tuple[str, ...] = ()) -> list[str]:
    """As shown, in order. "" stands for comments that have none."""
    query = segments.named(kind)
    segment_id, shown = query.selected_columns
    if brands:
        query = query.where(segment_id.in_(segments.ids_named("brand", brands)))
    return sorted(connection.scalars(query.with_only_columns(shown).distinct()), key=str.casefold)


def kept_columns(connection: Connection) -> list[Kind]:
    query = select(names.c.kind).where(names.c.id.in_(select(segment_products.c.product_id)))
    return sorted(connection.scalars(query.where(names.c.kind.startswith(DETAIL)).distinct()))


def as_shown(connection: Connection, kind: Kind) -> dict[str, str]:
    """Each name as it was read or typed, and as it is shown."""
    query = select(names.c.name, names.c.shown).where(names.c.kind == kind, names.c.name != "")
    return dict(iter(connection.execute(query.order_by(names.c.name))))


def samples(connection: Connection, kind: Kind) -> dict[str, tuple[int, str]]:
    """By each name as it was read or typed, its number of comments and one of them."""
    segment_id = fact_table.c.segment_id
    counted = select(
        segment_id, func.count().label("comments"), func.min(fact_table.c.comment_id).label("first")
    )
    parts = counted.group_by(segment_id).subquery()
    named = segments.named(kind).add_columns(names.c.name).subquery()
    query = select(named.c.name, parts.c.comments, texts.c.body).where(
        named.c[0] == parts.c.segment_id,
        comments.c.id == parts.c.first,
        texts.c.id == comments.c.text_id,
    )
    found: dict[str, tuple[int, str]] = {}
    for name, count, text in connection.execute(query.order_by(parts.c.first.desc())):
        found[name] = count + found.get(name, (0, ""))[0], text
    return found


def rename(connection: Connection, kind: Kind, shown: Mapping[str, str]) -> None:
    """Also for names that no import has brought yet."""
    ids = NameIds(connection)
    changes = {ids.id(kind, name): {"shown": new} for name, new in shown.items()}
    ids.save(connection)
    update_rows(connection, names, changes)
    if kind != "source":
        keep_marks(connection, kind, {ids.shown(kind, name): new for name, new in shown.items()})
    facts.note_change(connection)


def keep_marks(connection: Connection, kind: Kind, moved: Mapping[str, str]) -> None:
    """An alert that was dismissed or sent stays so under its new name."""
    for mark in connection.execute(select(alert_marks)).mappings().all():
        if moved.get(mark[kind], mark[kind]) != mark[kind]:
            copy = {name: mark[name] for name in mark if name != "id"} | {kind: moved[mark[kind]]}
            connection.execute(alert_marks.insert().values(copy))


def held_by(connection: Connection, condition: ColumnElement[bool]) -> set[int]:
    """The ids of the names that these rows, or their comments, have."""
    theirs = comments.c.id.in_(select(import_rows.c.comment_id).where(condition))
    of_rows = connection.execute(_OF_ROWS.where(condition)).all()
    return _ids_in(*of_rows, *connection.execute(_OF_COMMENTS.where(theirs)))


def forget_unused(connection: Connection, ids: set[int]) -> None:
    """A name that a person gave is kept for later imports."""
    unused = set(ids)
    for query in (_OF_COMMENTS, _OF_ROWS):
        with connection.execute(query) as found:
            for row in found:
                unused -= _ids_in(row)
                if not unused:
                    return
    found_names = connection.execute(select(names).where(is_in(names.c.id, unused))).all()
    as_read = [r.id for r in found_names if single_spaced(r.shown) == single_spaced(r.name)]
    connection.execute(delete(names).where(is_in(names.c.id, as_read)))


def _ids_in(*rows: Iterable[object]) -> set[int]:
    """A cell is one id, or several joined by commas."""
    return {id for row in rows for cell in row for id in split_ids(str(cell))}
