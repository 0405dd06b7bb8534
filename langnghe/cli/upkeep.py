"""Commands that look after the workspace: backups and the choice of model."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from langnghe.cli.console import notify, progress_bars
from sentiment_core import UserError

if TYPE_CHECKING:
    from db.jobs import Job
    from langnghe.workspace import Workspace

models = Typer(help="See and change the model that scores the workspace.", no_args_is_help=True)


def backup(
    output: Annotated[
        Path | None,
        Option("--output", "-o", help="The file to write. Default: in the workspace's folder."),
    ] = None,
) -> None:
    """Save everything stored as one file, and print its path. Safe while the dashboard runs."""
    from langnghe.workspace import Workspace

    print(Workspace.open().back_up(output))


def restore(
    file: Annotated[Path, Argument(help="A file that `langnghe backup` wrote.")],
) -> None:
    """Replace everything stored with a backup. What it replaces is backed up first."""
    from langnghe.workspace import Workspace

    replaced = Workspace.locate().restore(file)
    notify(f"Restored {file}. What was stored before is kept in {replaced}.")


def move_to_postgres() -> None:
    """Copy this computer's SQLite workspace into the empty database of LANGNGHE_DATABASE_URL."""
    from db.engines.database import FILE_NAME, URL_VARIABLE
    from db.engines.sqlite import Sqlite
    from db.reviews import imports
    from langnghe.workspace import Workspace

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
    """Share the scoring of every import, until stopped. Run one on each machine that helps."""
    from db.upkeep import schema
    from langnghe.jobs.extra_worker import keep_helping
    from langnghe.workspace import Workspace

    # An upgrade leaves its backup and the alerts' addresses on the machine that runs it.
    database = Workspace.locate().db
    if database.exists() and schema.stored_format(database) in schema.known_formats()[:-1]:
        raise UserError(
            "The database is from an older release. Upgrade and start the server first."
        )
    workspace = Workspace.open()
    notify(f"Helping with the imports of {workspace.db.name}. Press Ctrl-C to stop.")
    keep_helping(workspace)


@models.command("list")
def list_models() -> None:
    """Show the models with their licence and size, and mark the workspace's with a star."""
    from langnghe.models import model_choice, registry
    from langnghe.workspace import Workspace

    workspace = Workspace.open()
    current = model_choice.chosen(workspace)
    for model in registry.models(workspace):
        mark = "*" if current and model.name == current.name else " "
        size = f"{model.size_mb:.0f} MB" if model.size_mb else ""
        facts = f"{model.licence or 'no stated licence':<18}{size:>8}"
        print(f"{mark} {model.name:<28} {facts}" + "  (not on this computer)" * (not model.is_here))


@models.command()
def add(name: Annotated[str, Argument(help="A hub id or a folder.")]) -> None:
    """Download a model if need be, and list it on the Models page."""
    from langnghe.models.job_requests import download

    _see_through(download, name)


@models.command()
def delete(name: Annotated[str, Argument(help="As `langnghe models list` shows it.")]) -> None:
    """Delete a downloaded or trained model and its scores. Your own folders are only forgotten."""
    from langnghe.models import registry
    from langnghe.workspace import Workspace

    registry.delete(Workspace.open(), name)


@models.command()
def use(
    name: Annotated[str, Argument(help="phobert, compact, hybrid, a hub id or a folder.")],
) -> None:
    """Score every stored comment with this model. The old scores show until it is done."""
    from langnghe.models.model_choice import switch

    _see_through(switch, name)
    notify(f"This workspace is now scored by {name}.")


@models.command()
def reader(
    name: Annotated[str | None, Argument(help="A hub id or a folder. Default: deepset's.")] = None,
) -> None:
    """Download a question-answering model, and use it for `ask` and the Ask page."""
    from langnghe.models.job_requests import use_reader
    from sentiment_core.models.catalog import READER

    _see_through(use_reader, name := name or READER.name)
    notify(f"Questions are now read by {name}.")


def _see_through(order: Callable[["Workspace", str], "Job"], name: str) -> None:
    from langnghe.jobs.runner import Runner
    from langnghe.workspace import Workspace

    workspace = Workspace.open()
    with progress_bars() as progress, Runner(workspace, progress) as runner:
        runner.finish(order(workspace, name).id)
