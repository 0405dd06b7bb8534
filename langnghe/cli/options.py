"""Options that several commands share."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from langnghe.cli.console import notify
from langnghe.records import QueueName
from sentiment_core import UserError

if TYPE_CHECKING:
    from langnghe.ingest.files import Table


def _column(holds: str) -> Any:
    return Option(help=f"The column that holds {holds}.", rich_help_panel="Reading the file")


def _filter(help: str, *names: str, **settings: Any) -> Any:
    return Option(*names, help=help, rich_help_panel="Filters", **settings)


DATE_FORMATS = ["%Y-%m-%d", "%d/%m/%Y"]

AsJson = Annotated[bool, Option("--json", help="Print the result as JSON.")]
Output = Annotated[Path, Option("--output", "-o", help="The .csv or .xlsx file to write.")]
Model = Annotated[
    str | None,
    Option(
        envvar="LANGNGHE_MODEL",
        help="phobert, compact, hybrid, a hub id or a folder. Default: the workspace's model.",
    ),
]

Sheet = Annotated[
    str | None, Option(help="The sheet of a workbook.", rich_help_panel="Reading the file")
]
TextColumn = Annotated[str | None, _column("the comment")]
TitleColumn = Annotated[str | None, _column("the review's title")]
DateColumn = Annotated[str | None, _column("the review's date")]
TimeColumn = Annotated[str | None, _column("the time of day, if it stands apart")]
RatingColumn = Annotated[str | None, _column("the stars")]
BrandColumn = Annotated[str | None, _column("the brand")]
ProductColumn = Annotated[str | None, _column("the product")]
VariantColumn = Annotated[str | None, _column("the product's variant")]
SourceColumn = Annotated[str | None, _column("the shop or site")]
ReferenceColumn = Annotated[str | None, _column("the review's link or order code")]
IdColumn = Annotated[str | None, _column("the review's id")]
AuthorColumn = Annotated[str | None, _column("the author")]
ReplyColumn = Annotated[str | None, _column("the shop's reply")]

Brands = Annotated[list[str] | None, _filter("Only this brand; may be repeated.", "--brand")]
Products = Annotated[list[str] | None, _filter("Only this product; may be repeated.", "--product")]
Sources = Annotated[list[str] | None, _filter("Only this source; may be repeated.", "--source")]
Details = Annotated[
    list[str] | None,
    _filter(
        "Only this value of a kept column; may be repeated.", "--detail", metavar="COLUMN=VALUE"
    ),
]
Imports = Annotated[
    list[int] | None, _filter("Only this import's reviews; may be repeated.", "--import")
]
Since = Annotated[datetime | None, _filter("The first day, included.", formats=DATE_FORMATS)]
Until = Annotated[datetime | None, _filter("The last day, included.", formats=DATE_FORMATS)]
SkipNoise = Annotated[
    bool, _filter("Leave out adverts, filler and copy-pasted comments.", "--skip-noise")
]
Queue = Annotated[QueueName, _filter("One of the inbox's queues.")]
Person = Annotated[
    str, Option("--as", envvar=["LANGNGHE_PERSON", "USER", "USERNAME"], help="Who you are.")
]


def given(**values: object) -> dict[str, Any]:
    """The options that were typed."""
    return {name: value for name, value in values.items() if value is not None}


def refuse_overwriting(source: Path, output: Path) -> None:
    if output.exists() and output.samefile(source):
        raise UserError("The output would replace {name} itself. Choose another name.", name=source)


def name_unread_sheets(table: "Table") -> None:
    if unread := table.unread_sheets:
        notify(f"Sheets not read: {', '.join(unread)}. Name one with --sheet to read it.")
