"""Where a command gets its labels, and how it shows what each was taken to mean."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from langnghe.cli.console import notify
from langnghe.cli.options import column, reading
from langnghe.models.labelled import read_labelled, typed_meanings
from langnghe.models.stored_labels import read_stored
from langnghe.workspace import Workspace
from sentiment_core import UserError
from sentiment_core.training.examples import Example

LabelledFile = Annotated[
    Path | None, Argument(help="Comments with their labels: a table or a .crash file.")
]
Stored = Annotated[
    Literal["corrections", "stars"] | None,
    Option("--from", help="Use the workspace's own labels in place of a file."),
]
LabelColumn = Annotated[str | None, column("the label")]
Meanings = Annotated[
    str | None,
    reading("What the label values mean, such as `0=negative,1=positive,2=skip`.", "--labels"),
]


def read_examples(
    file: Path | None,
    stored: Stored,
    text_column: str | None,
    label_column: str | None,
    meanings: str | None,
    sheet: str | None,
) -> list[Example]:
    if file and not stored:
        labelled = read_labelled(file, text_column, label_column, sheet)
    elif stored and not file:
        labelled = read_stored(Workspace.open(), stored)
    else:
        raise UserError("Name either a labelled file or --from corrections or --from stars.")
    labelled = labelled.meaning(typed_meanings(meanings or ""))
    notify(f"Read {len(labelled.rows)} comments, with labels from “{labelled.column}”:")
    for value, texts in labelled.texts_by_value.items():
        meant = labelled.meanings.get(value, "?") or "left out"
        samples = ", ".join(f"“{text[:70]}”" for text in labelled.samples(value))
        notify(f"  {value[:20]} = {meant} ({len(texts)}), as in {samples}")
    if labelled.kept:
        notify(f"Stars cannot teach neutral, so {len(labelled.kept)} neutral comments stay so.")
    if labelled.skipped:
        notify(f"Skipped {labelled.skipped} rows that lack a comment or a label, or are broken.")
    if labelled.texts_by_value.keys() - labelled.meanings.keys():
        notify("Say what each value means, for example with --labels 0=negative,1=positive.")
    return labelled.examples
