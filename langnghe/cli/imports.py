"""Commands that list, correct and undo imports."""

import shlex
from dataclasses import asdict
from typing import Annotated

from typer import Argument, Option, Typer

from db.reviews.imports import Counts, get, history, holdings, rejections
from langnghe.cli import options
from langnghe.cli.console import notify, print_json, show
from langnghe.cli.opening import resume_imports
from langnghe.ingest.correcting import edit_import
from langnghe.ingest.importing import undo_import
from langnghe.ingest.renaming import known_spelling
from langnghe.workspace import Workspace
from sentiment_core import UserError

_ALWAYS_SAID = ("rows", "added", "duplicates", "empty", "rejected", "undated")

imports = Typer()
Number = Annotated[int, Argument(help="The import's number, from `langnghe imports list`.")]


def figures_of(counts: Counts) -> dict[str, int]:
    return {"rows": counts.rows} | asdict(counts)


def sentence_of(counts: Counts) -> str:
    said = {name: n for name, n in figures_of(counts).items() if n or name in _ALWAYS_SAID}
    return ", ".join(f"{n:,} {name.replace('_', ' ')}" for name, n in said.items())


def mention_known_spellings(workspace: Workspace, **typed: str | None) -> None:
    for kind, name in typed.items():
        if known := known_spelling(workspace, kind, name or ""):
            notify(
                f"You already have the {kind} {known!r}. If {name!r} is the same, correct it: "
                f"`langnghe imports edit NUMBER --{kind} {shlex.quote(known)}`."
            )


@imports.command("list")
def list_imports(as_json: options.AsJson = False) -> None:
    """Show every import, newest first."""
    listed: list[dict[str, object]] = []
    with Workspace.open().db.read() as connection:
        for each in history(connection):
            held = holdings(connection, each.id)
            brands = list(dict.fromkeys(part.brand for part in held if part.brand))
            sources = list(dict.fromkeys(part.source for part in held if part.source))
            count = sum(part.comments for part in held)
            now = {"brands": brands, "sources": sources, "comments": count}
            listed.append({"number": each.id, "name": each.name} | now | figures_of(each.counts))
            if not as_json:
                holding = ", ".join([*brands, *sources, f"{count:,} comments now"])
                name = each.name or "typed in"
                show(f"{each.id:>4}  {name} ({holding}): {sentence_of(each.counts)}")
    if as_json:
        print_json(listed)


@imports.command()
def edit(
    number: Number,
    brand: Annotated[str | None, Option(help='Its brand; "" for the file\'s own.')] = None,
    source: Annotated[str | None, Option(help='Its shop or site; "" for the file\'s own.')] = None,
    day_first: Annotated[
        bool | None, Option("--day-first/--month-first", help="How to read 03/04/2025.")
    ] = None,
    rating_scale: Annotated[int | None, Option(help="The best rating.", min=2, max=1000)] = None,
) -> None:
    """Correct an import in place. Statuses, notes and corrections are kept."""
    given = options.given(
        brand=brand, source=source, day_first=day_first, rating_scale=rating_scale
    )
    if not given:
        raise UserError("Give --brand, --source, --day-first, --month-first or --rating-scale.")
    workspace = Workspace.open()
    resume_imports(workspace)
    mention_known_spellings(workspace, brand=brand, source=source)
    edit_import(workspace, number, **given)
    notify(f"Import {number} is corrected.")


@imports.command()
def rejected(number: Number) -> None:
    """Show the line and the reason of each row that an import rejected."""
    with Workspace.open().db.read() as connection:
        for line, reason in rejections(connection, get(connection, number).id):
            show(f"line {line}: {reason}")


@imports.command()
def undo(number: Number) -> None:
    """Remove an import's comments, but for those that another import also brought."""
    undo_import(Workspace.open(), number)
    notify(f"Import {number} is undone.")
