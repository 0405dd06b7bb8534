"""Commands that look after the workspace: backups and the choice of model."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from langnghe.cli.console import notify, progress_bars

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


@models.command("list")
def list_models() -> None:
    """Show the models with their licence and size, and mark the workspace's with a star."""
    from langnghe import model_choice
    from langnghe.teaching import shelf
    from langnghe.workspace import Workspace

    workspace = Workspace.open()
    current = model_choice.chosen(workspace)
    for model in shelf.models(workspace):
        mark = "*" if current and model.name == current.name else " "
        size = f"{model.size_mb:.0f} MB" if model.size_mb else ""
        facts = f"{model.licence or 'no stated licence':<18}{size:>8}"
        print(f"{mark} {model.name:<28} {facts}" + "  (not on this computer)" * (not model.is_here))


@models.command()
def delete(name: Annotated[str, Argument(help="As `langnghe models list` shows it.")]) -> None:
    """Delete a downloaded or trained model and its scores. Your own folders are only forgotten."""
    from langnghe.teaching import shelf
    from langnghe.workspace import Workspace

    shelf.delete(Workspace.open(), name)


@models.command()
def use(
    name: Annotated[str, Argument(help="phobert, compact, hybrid, a hub id or a folder.")],
) -> None:
    """Score every stored comment with this model. The old scores show until it is done."""
    from langnghe import model_choice
    from langnghe.jobs.runner import Runner
    from langnghe.workspace import Workspace

    workspace = Workspace.open()
    with progress_bars() as progress, Runner(workspace, progress) as runner:
        runner.finish(model_choice.switch(workspace, name).id)
    notify(f"This workspace is now scored by {name}.")
