"""The filter options, which every command that reads the workspace takes."""

import inspect
import unicodedata
from collections.abc import Callable
from datetime import datetime
from difflib import get_close_matches
from typing import Annotated, Any

from typer import Option

from db.analysis.filters import Filters
from db.analysis.queues import QueueName
from db.analysis.segments import DETAIL, Kind
from db.engines.database import Connection
from db.reviews import imports, names
from langnghe.cli.console import notify
from langnghe.cli.opening import open_up_to_date
from langnghe.cli.options import DATE_FORMATS
from langnghe.workspace import Workspace
from sentiment_core import UserError


def _filter(help: str, *names: str, **settings: Any) -> Any:
    return Option(*names, help=help, rich_help_panel="Filters", **settings)


def _only(what: str, *names: str, **settings: Any) -> Any:
    return _filter(f"Only this {what}; may be repeated.", *names, **settings)


Queue = Annotated[QueueName, _filter("One of the inbox's queues.")]


def _open_filtered(
    brand: Annotated[list[str] | None, _only("brand")] = None,
    product: Annotated[list[str] | None, _only("product")] = None,
    source: Annotated[list[str] | None, _only("source")] = None,
    since: Annotated[
        datetime | None, _filter("The first day, included.", formats=DATE_FORMATS)
    ] = None,
    until: Annotated[
        datetime | None, _filter("The last day, included.", formats=DATE_FORMATS)
    ] = None,
    skip_noise: Annotated[
        bool, _filter("Leave out adverts, filler and copy-pasted comments.", "--skip-noise")
    ] = False,
    detail: Annotated[
        list[str] | None, _only("value of a kept column", metavar="COLUMN=VALUE")
    ] = None,
    numbers: Annotated[list[int] | None, _only("import's reviews", "--import")] = None,
) -> tuple[Workspace, Filters]:
    if since and until and since > until:
        raise UserError("--since is after --until. Swap the two dates.")
    workspace = open_up_to_date()
    with workspace.db.read() as connection:
        return workspace, Filters(
            brands=tuple(_name(connection, "brand", typed) for typed in brand or ()),
            products=tuple(_name(connection, "product", typed) for typed in product or ()),
            sources=tuple(_name(connection, "source", typed) for typed in source or ()),
            since=since.date() if since else None,
            until=until.date() if until else None,
            skip_noise=skip_noise,
            imports=tuple(imports.get(connection, number).id for number in numbers or ()),
            details=tuple(_detail(connection, typed) for typed in detail or ()),
        )


def filtered(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the filter options in place of its first two parameters."""
    shared = inspect.signature(_open_filtered).parameters
    own = list(inspect.signature(command).parameters.values())[2:]

    def run(**values: Any) -> None:
        command(*_open_filtered(**{name: values.pop(name) for name in shared}), **values)

    run.__name__, run.__doc__ = command.__name__, command.__doc__
    run.__signature__ = inspect.Signature([*own, *shared.values()])  # type: ignore[attr-defined]
    run.__annotations__ = {p.name: p.annotation for p in [*own, *shared.values()]}
    return run


def _detail(connection: Connection, typed: str) -> tuple[str, str]:
    column, sign, value = unicodedata.normalize("NFC", typed).partition("=")
    kind, kept = DETAIL + column.strip(), names.kept_columns(connection)
    if not sign or kind not in kept:
        raise UserError(
            "--detail takes COLUMN=VALUE, with a column that an import kept: {columns}.",
            columns=", ".join(each.removeprefix(DETAIL) for each in kept) or "none so far",
        )
    return column.strip(), _name(connection, kind, value)


def _name(connection: Connection, kind: Kind, typed: str) -> str:
    """A mistyped name matches nothing, which deserves a word: it looks like "no comments"."""
    # Bytes that are not UTF-8 arrive as lone surrogates, which no database takes.
    name = unicodedata.normalize("NFC", typed.encode(errors="replace").decode()).strip()
    if name not in (stored := names.in_use(connection, kind)):
        guess = "".join(f" Is it {close!r}?" for close in get_close_matches(name, stored, n=1))
        notify(f"No comment has the {kind.removeprefix(DETAIL)} {name!r}.{guess}")
    return name
