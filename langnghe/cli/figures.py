"""Commands that read the workspace. All take the same filters."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Option

from langnghe import records
from langnghe.cli import options
from langnghe.cli.console import notify, print_json, printable, progress_bars
from sentiment_core import LABELS

if TYPE_CHECKING:
    from db.analysis.filters import Filters
    from langnghe.workspace import Workspace


def _filter_options(
    brands: options.Brands = None,
    products: options.Products = None,
    sources: options.Sources = None,
    since: options.Since = None,
    until: options.Until = None,
    skip_noise: options.SkipNoise = False,
    details: options.Details = None,
    imports: options.Imports = None,
) -> tuple["Workspace", "Filters"]:
    from langnghe.cli.opening import narrowed, open_filtered

    workspace, filters = open_filtered(brands, products, sources, since, until, skip_noise)
    return workspace, narrowed(workspace, filters, details or [], imports or [])


def filtered(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the filter options in place of its first two parameters."""
    shared = inspect.signature(_filter_options).parameters
    own = list(inspect.signature(command).parameters.values())[2:]

    def run(**values: Any) -> None:
        command(*_filter_options(**{name: values.pop(name) for name in shared}), **values)

    run.__name__, run.__doc__ = command.__name__, command.__doc__
    run.__signature__ = inspect.Signature([*own, *shared.values()])  # type: ignore[attr-defined]
    run.__annotations__ = {p.name: p.annotation for p in [*own, *shared.values()]}
    return run


@filtered
def summary(workspace: "Workspace", filters: "Filters", as_json: options.AsJson = False) -> None:
    """Print the overview's figures."""
    total = records.summary(workspace, filters)
    if as_json:
        print_json(total)
        return
    print(f"comments       {total['comments']:>9,}")
    scored, net = total["comments"] - total["unscored"], total["net_sentiment"]
    for label in reversed(LABELS):
        print(f"{label:14} {total[label]:>9,}  {total[label] / max(scored, 1):6.1%}")
    if total["unscored"]:
        print(f"not scored     {total['unscored']:>9,}")
    print(f"net sentiment  {'none' if net is None else format(net, '+.3f'):>9}")
    if total["ratings"]:
        print(f"ratings        {total['ratings']:>9,}")
        print(f"average stars  {total['average_rating']:>9.2f}")


@filtered
def topics(workspace: "Workspace", filters: "Filters", as_json: options.AsJson = False) -> None:
    """List topics by impact: how far net sentiment would rise without their complaints."""
    from langnghe.insights.timeline import Timeline
    from langnghe.insights.topics import rank_topics

    rows: list[dict[str, Any]] = [
        {"topic": topic, "mentions": tally.comments}
        | {label: getattr(tally, label) for label in reversed(LABELS)}
        | {"impact": impact}
        for topic, tally, impact in rank_topics(
            workspace, filters, Timeline.of(workspace, filters).total()
        )
    ]
    if as_json:
        print_json(rows)
        return
    print("impact  mentions  positive  neutral  negative  topic")
    line = "{impact:+.3f}  {mentions:8,}  {positive:8,}  {neutral:7,}  {negative:8,}  {topic}"
    for row in rows:
        print(printable(line.format(**row)))


@filtered
def issues(
    workspace: "Workspace",
    filters: "Filters",
    praise: Annotated[bool, Option("--praise", help="List what customers love instead.")] = False,
    limit: Annotated[int | None, Option(min=1, help="List only the first so many.")] = None,
    language: Annotated[Literal["vi", "en"], Option(help="The language of the names.")] = "vi",
    as_json: options.AsJson = False,
) -> None:
    """List what to fix, most important first, with what customers wrote."""
    rows = records.issues(workspace, filters, praise, limit, language)
    if as_json:
        print_json(rows)
        return
    for row in rows:
        line = "{name} ({issue}): {comments:,} comments, impact {impact:.3f}".format(**row)
        notes = [row["trend"]] * (row["trend"] not in (None, "steady"))
        notes += ["newly discovered"] * row["newly_discovered"]
        notes += [f"{row['copied']:,} copied"] * bool(row["copied"])
        print(printable(", ".join([line, *notes])))
        for quote in row["quotes"]:
            print(printable(f"    “{quote}”"))
    if not rows:
        notify("No issues.")


@filtered
def alerts(
    workspace: "Workspace",
    filters: "Filters",
    dismissed_too: Annotated[bool, Option("--all", help="Include dismissed alerts.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """List spikes in negative comments or in one issue, newest first."""
    rows = records.alerts(workspace, filters, dismissed_too)
    if as_json:
        print_json(rows)
        return
    for row in rows:
        said = [row["brand"], row["product"], *row["issues"], *row["phrases"]]
        about, what = (
            ", ".join(filter(None, said)),
            "of one issue" if row["only_issue"] else "negative",
        )
        line = "{start} to {end}: {negative:,} {0}, {expected:.1f} expected. ".format(what, **row)
        print(line + printable(about))
    if not rows:
        notify("No alerts.")


@filtered
def report(
    workspace: "Workspace",
    filters: "Filters",
    output: Annotated[Path, Option("--output", "-o", help="The .html or .xlsx file to write.")],
    language: Annotated[Literal["vi", "en"], Option(help="The report's language.")] = "vi",
) -> None:
    """Write the report: one self-contained web page that prints to PDF, or an Excel workbook."""
    from langnghe.export.report import write_report

    write_report(workspace, filters, output, language)
    notify(f"Wrote the report to {output}.")


@filtered
def export(
    workspace: "Workspace",
    filters: "Filters",
    output: options.Output,
    queue: options.Queue = "all",
    order: Annotated[
        Literal["worst", "newest", "best"] | None,
        Option(help="Default: a queue's own order, or else as they were stored."),
    ] = None,
    person: options.Person = "",
) -> None:
    """Write the stored comments, with their scores, to a .csv or .xlsx file."""
    from langnghe.export.comment_table import export_comments
    from langnghe.inbox import queues

    filters = queues.narrow(workspace, filters, queue, person)
    order = order or ("worst" if filters.queue else None)
    with progress_bars() as progress:
        written = export_comments(workspace, filters, output, progress, order)
    notify(f"Wrote {written:,} comments to {output}.")
