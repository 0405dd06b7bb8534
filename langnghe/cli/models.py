"""Commands that see and change the workspace's models."""

from typing import Annotated

from typer import Argument, Typer

from langnghe.cli.console import notify, show
from langnghe.cli.opening import finish
from langnghe.models import job_requests, model_choice, registry
from langnghe.workspace import Workspace
from sentiment_core.models.catalog import READER

models = Typer()


@models.command("list")
def list_models() -> None:
    """Show the models with their licence and size, and mark the workspace's with a star."""
    workspace = Workspace.open()
    current = model_choice.chosen(workspace)
    for model in registry.models(workspace):
        mark = "*" if current and model.name == current.name else " "
        size = f"{model.size_mb:.0f} MB" if model.size_mb else ""
        absent = "" if model.is_here else "  (not on this computer)"
        show(f"{mark} {model.name:<28} {model.licence or 'no stated licence':<18}{size:>8}{absent}")


@models.command()
def add(name: Annotated[str, Argument(help="A hub id or a folder.")]) -> None:
    """Download a model if need be, and list it on the Models page."""
    workspace = Workspace.open()
    finish(workspace, job_requests.download(workspace, name))


@models.command()
def delete(name: Annotated[str, Argument(help="As `langnghe models list` shows it.")]) -> None:
    """Delete a downloaded or trained model and its scores. Your own folders are only forgotten."""
    registry.delete(Workspace.open(), name)


@models.command()
def use(
    name: Annotated[str, Argument(help="phobert, compact, hybrid, a hub id or a folder.")],
) -> None:
    """Score every stored comment with this model. The old scores show until it is done."""
    workspace = Workspace.open()
    finish(workspace, model_choice.switch(workspace, name))
    notify(f"This workspace is now scored by {name}.")


@models.command()
def reader(
    name: Annotated[str | None, Argument(help="A hub id or a folder. Default: deepset's.")] = None,
) -> None:
    """Download a question-answering model, and use it for `ask` and the Ask page."""
    workspace, name = Workspace.open(), name or READER.name
    finish(workspace, job_requests.use_reader(workspace, name))
    notify(f"Questions are now read by {name}.")
