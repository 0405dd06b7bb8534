"""The model for a command that stores nothing."""

from langnghe.cli.console import notify, progress_bars
from sentiment_core import Analyzer, UserError


def load_for_command(named: str | None) -> Analyzer:
    with progress_bars() as progress:
        if named:
            return Analyzer.load(named, progress)

        # Imported late: a command that names its model starts without the database.
        from langnghe.models import model_choice
        from langnghe.workspace import Workspace

        if Workspace.locate().db.exists() and (current := model_choice.chosen(Workspace.open())):
            return Analyzer.load(current.name, progress)
        analyzer, cause = model_choice.load_default(progress)
    announce_fallback(cause)
    return analyzer


def announce_fallback(cause: UserError | None) -> None:
    if cause:
        notify(
            f"Using the compact model, as PhoBERT is not available. {cause} "
            "To try again: `langnghe models use phobert`."
        )
