"""Options that several commands share."""

from typing import Annotated, Any, Literal

from typer import Option

DATE_FORMATS = ["%Y-%m-%d", "%d/%m/%Y"]


def reading(help: str, *names: str, **settings: Any) -> Any:
    return Option(*names, help=help, rich_help_panel="Reading the file", **settings)


def column(holds: str, *names: str) -> Any:
    return reading(f"The column that holds {holds}.", *names)


def output(help: str) -> Any:
    return Option("--output", "-o", help=help)


def given(**values: object) -> dict[str, Any]:
    """The options that were typed."""
    return {name: value for name, value in values.items() if value is not None}


AsJson = Annotated[bool, Option("--json", help="Print the result as JSON.")]
Language = Literal["vi", "en"]
Model = Annotated[
    str | None,
    Option(
        envvar="LANGNGHE_MODEL",
        help="phobert, compact, hybrid, a hub id or a folder. Default: the workspace's model.",
    ),
]
Reader = Annotated[
    str | None,
    Option(
        envvar="LANGNGHE_READER",
        help="A question-answering model, by hub id or folder. Default: the workspace's.",
    ),
]
Person = Annotated[
    str, Option("--as", envvar=["LANGNGHE_PERSON", "USER", "USERNAME"], help="Who you are.")
]
Sheet = Annotated[str | None, reading("The sheet of a workbook.")]
TextColumn = Annotated[str | None, column("the comment")]
TitleColumn = Annotated[str | None, column("the review's title")]
