"""The `langnghe` command. Commands import what they need when they run, to start quickly."""

import gc
import io
import sys

import typer

from langnghe.cli import asking, classifying, figures, importing, serving, sharing, training, upkeep
from langnghe.cli.console import notify
from langnghe.cli.inbox import inbox
from sentiment_core import UserError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode="markdown")
for command in (
    serving.serve,
    classifying.predict,
    classifying.score,
    figures.summary,
    figures.issues,
    figures.topics,
    figures.alerts,
    figures.report,
    figures.export,
    asking.ask,
    training.train,
    training.evaluate,
    upkeep.backup,
    upkeep.restore,
    upkeep.move_to_postgres,
    upkeep.worker,
    sharing.send_alerts,
):
    app.command()(command)
app.command("import")(importing.import_files)
app.add_typer(importing.history, name="imports")
app.add_typer(inbox, name="inbox")
app.add_typer(upkeep.models, name="models")
app.add_typer(sharing.sign_in, name="sign-in")
app.add_typer(sharing.token, name="token")


@app.callback(invoke_without_command=True)
def dashboard(context: typer.Context) -> None:
    """Lắng Nghe tells you what your customers are saying. Alone, it opens the dashboard."""
    if context.invoked_subcommand is None:
        serving.serve()


def main() -> None:
    # Imports and rows make many objects and few cycles. The default looks for them every 700.
    gc.set_threshold(50_000)
    # Redirected on Windows, these default to a code page without Vietnamese.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="langnghe")
    except UserError as error:
        notify(f"Error: {error}")
        sys.exit(1)
    except OSError as error:
        notify(f"Error: {error.strerror or error}" + (f": {error.filename}" * bool(error.filename)))
        sys.exit(1)
