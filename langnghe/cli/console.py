"""Results go to stdout; progress, notices and errors go to stderr."""

import json
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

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


def printable(text: str) -> str:
    """A customer's text must not be able to drive the terminal."""
    return _CONTROL_CODES.sub("\N{REPLACEMENT CHARACTER}", text)


def print_json(result: object) -> None:
    """JSON escapes only the codes below a space, and a terminal obeys DEL and C1 too."""
    written = json.dumps(result, ensure_ascii=False, indent=2)
    print(_CONTROL_CODES.sub(lambda code: f"\\u{ord(code[0]):04x}", written))


def notify(message: str) -> None:
    print(printable(message), file=sys.stderr)


@contextmanager
def progress_bars() -> Iterator[Callable[[str, int, int], None]]:
    """Yields a (stage, done, total) callback that draws one bar a stage on a terminal."""
    if not sys.stderr.isatty():
        yield lambda stage, done, total: None
        return

    from rich.console import Console
    from rich.progress import Progress, TaskID

    tasks: dict[str, TaskID] = {}
    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bars:

        def advance(stage: str, done: int, total: int) -> None:
            if stage not in tasks:
                tasks[stage] = bars.add_task(STAGE_NAMES.get(stage, stage.capitalize()))
            bars.update(tasks[stage], completed=done, total=total or None)

        yield advance
