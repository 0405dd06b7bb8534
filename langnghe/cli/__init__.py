"""The `langnghe` command. It imports only the module of the command that was typed."""

import gc
import io
import sys
from importlib import import_module
from typing import Any

from typer import Typer

from langnghe.cli.console import notify
from sentiment_core import UserError

# By module, each command with its help. Its function, or its group's Typer, has the same name.
COMMANDS = {
    "serving": {"serve": "Open the dashboard."},
    "predicting": {"predict": "Classify comments. Stores nothing."},
    "scoring": {
        "score": "Write every row and column again, with its sentiment added. Stores nothing."
    },
    "figures": {
        "summary": "Print the overview's figures.",
        "issues": "List what to fix, most important first, with what customers wrote.",
        "topics": "List topics by impact: how far net sentiment would rise without their "
        "complaints.",
        "alerts": "List spikes in negative comments or in one issue, newest first.",
        "report": "Write the report: one self-contained web page that prints to PDF, or an Excel "
        "workbook.",
        "export": "Write the stored comments, with their scores, to a .csv or .xlsx file.",
    },
    "asking": {
        "ask": "Answer a question with counts and quotes from the comments, or say that they do "
        "not tell."
    },
    "training": {
        "train": "Fine-tune on nine tenths of the labels, and keep the epoch that does best on the "
        "rest.\n\nIf it is stopped, the same command goes on from where it was.",
        "evaluate": "Measure a model on labelled comments, alone or beside another; or a reader on "
        "SQuAD.",
    },
    "upkeep": {
        "backup": "Save everything stored as one file, and print its path. Safe while the "
        "dashboard runs.",
        "restore": "Replace everything stored with a backup. What it replaces is backed up first.",
        "move-to-postgres": "Copy this computer's SQLite workspace into the empty database of "
        "LANGNGHE_DATABASE_URL.",
        "worker": "Share the scoring of every import, until stopped. Run one on each machine that "
        "helps.",
        "send-alerts": "Choose where alerts are sent.",
    },
    "importing": {"import": "Store and score the reviews in each FILE. Only what is new is added."},
    "imports": {"imports": "List, correct and undo imports."},
    "inbox": {"inbox": "Work through the comments that need a reply."},
    "models": {"models": "See and change the model that scores the workspace."},
    "sharing": {
        "sign-in": "Set up sign-in, which lets the dashboard be shared.",
        "token": "Make and revoke tokens for the HTTP API.",
    },
}
_ABOUT = "Lắng Nghe tells you what your customers are saying. Alone, it opens the dashboard."


def app_for(typed: str | None) -> Typer:
    """The other commands are only listed, as importing them all would take seconds."""
    app = Typer(
        help=_ABOUT,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode="markdown",
    )
    for module, commands in COMMANDS.items():
        for name, summary in commands.items():
            command = _load(module, name) if name == typed else lambda: None
            if isinstance(command, Typer):
                app.add_typer(command, name=name, help=summary, no_args_is_help=True)
            else:
                app.command(name, help=summary)(command)
    return app


def _load(module: str, name: str) -> Any:
    attribute = "import_files" if name == "import" else name.replace("-", "_")
    return getattr(import_module(f"{__name__}.{module}"), attribute)


def main() -> None:
    # Imports and rows make many objects and few cycles. The default looks for them every 700.
    gc.set_threshold(50_000)
    # Redirected on Windows, these default to a code page without Vietnamese.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    if not sys.argv[1:]:
        sys.argv.append("serve")
    typed = next((word for word in sys.argv[1:] if not word.startswith("-")), None)
    try:
        app = app_for(typed)
        gc.freeze()  # Or exiting spends a fifth of a second on collecting the modules.
        app(prog_name="langnghe")
    except UserError as error:
        notify(f"Error: {error}")
        sys.exit(1)
    except OSError as error:
        where = f": {error.filename}" if error.filename else ""
        notify(f"Error: {error.strerror or error}{where}")
        sys.exit(1)
