"""Commands that look after the workspace."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from typer import Argument, Option

from db.engines.database import FILE_NAME, URL_VARIABLE
from db.engines.sqlite import Sqlite
from db.reviews import imports
from db.upkeep import schema
from langnghe.cli import options
from langnghe.cli.console import notify
from langnghe.pipeline import sending
from langnghe.workspace import Workspace
from sentiment_core import UserError


def backup(
    output: Annotated[
        Path | None, options.output("The file to write. Default: in the workspace's folder.")
    ] = None,
) -> None:
    print(Workspace.open().back_up(output))


def restore(file: Annotated[Path, Argument(help="A file that `langnghe backup` wrote.")]) -> None:
    replaced = Workspace.locate().restore(file)
    notify(f"Restored {file}. What was stored before is kept in {replaced}.")


def move_to_postgres() -> None:
    workspace = Workspace.open()
    if isinstance(workspace.db, Sqlite):
        raise UserError("Set {variable} to the PostgreSQL database first.", variable=URL_VARIABLE)
    if not (local := Sqlite(workspace.folder / FILE_NAME)).exists():
        raise UserError("There is no SQLite workspace in {folder}.", folder=workspace.folder)
    with workspace.db.read() as connection:
        if imports.history(connection):
            raise UserError(
                "{name} already holds comments. Use an empty one.", name=workspace.db.name
            )
    with TemporaryDirectory(dir=workspace.uploads) as scratch:
        workspace.restore(Workspace(workspace.folder, local).back_up(Path(scratch) / FILE_NAME))
    notify(f"Moved to {workspace.db.name}. {local.name} is unchanged; delete it when you are sure.")


def worker() -> None:
    from langnghe.jobs.extra_worker import keep_helping  # Slow to import.

    # An upgrade leaves its backup and the alerts' addresses on the machine that runs it.
    database = Workspace.locate().db
    if database.exists() and schema.stored_format(database) in schema.known_formats()[:-1]:
        raise UserError(
            "The database is from an older release. Upgrade and start the server first."
        )
    workspace = Workspace.open()
    notify(f"Helping with the imports of {workspace.db.name}. Press Ctrl-C to stop.")
    keep_helping(workspace)


def send_alerts(
    addresses: Annotated[list[str], Argument(help="Apprise addresses, or `off`.")],
    language: Annotated[options.Language, Option(help="The messages' language.")] = "vi",
) -> None:
    sending.set_addresses(Workspace.open(), [] if addresses == ["off"] else addresses, language)
