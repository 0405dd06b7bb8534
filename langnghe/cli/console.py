"""Results go to stdout; progress, notices and errors go to stderr."""

import json
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from pydantic_core import to_jsonable_python

from sentiment_core import Progress

STAGE_NAMES = {
    "install": "Installing PyTorch",
    "download": "Downloading the model",
    "convert": "Preparing the model",
    "load": "Loading the model",
    "store": "Reading",
    "write": "Writing",
    "score": "Scoring",
    "topics": "Finding topics",
    "count": "Counting",
    "finish": "Finishing",
    "train": "Training",
    "measure": "Measuring",
}
_CONTROL_CODES = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def _printable(text: str) -> str:
    """A customer's text must not be able to drive the terminal."""
    return _CONTROL_CODES.sub("\N{REPLACEMENT CHARACTER}", text)


def show(line: str) -> None:
    print(_printable(line))


def print_json(result: object) -> None:
    """JSON escapes only the codes below a space, and a terminal obeys DEL and C1 too."""
    written = json.dumps(result, ensure_ascii=False, indent=2, default=to_jsonable_python)
    print(_CONTROL_CODES.sub(lambda code: f"\\u{ord(code[0]):04x}", written))


def notify(message: str) -> None:
    print(_printable(message), file=sys.stderr)


def name_unread_sheets(sheets: Sequence[str]) -> None:
    if sheets:
        notify(f"Sheets not read: {', '.join(sheets)}. Name one with --sheet to read it.")


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """Draws one bar a stage on a terminal."""
    if not sys.stderr.isatty():
        yield lambda stage, done, total: None
        return

    from rich.console import Console
    from rich.progress import Progress as Bars
    from rich.progress import TaskID

    tasks: dict[str, TaskID] = {}
    with Bars(console=Console(stderr=True), transient=True, redirect_stdout=False) as bars:

        def advance(stage: str, done: int, total: int) -> None:
            if stage not in tasks:
                tasks[stage] = bars.add_task(STAGE_NAMES.get(stage, stage.capitalize()))
            bars.update(tasks[stage], completed=done, total=total or None)

        yield advance
