"""Commands that print or write the workspace's figures."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from db.analysis.filters import Filters
from langnghe.cli import options
from langnghe.cli.console import notify, print_json, progress_bars, show
from langnghe.cli.filters import Queue, filtered
from langnghe.cli.options import AsJson, Language, Person
from langnghe.records.figures import list_alerts, list_issues, list_topics, summarise
from langnghe.workspace import Workspace
from sentiment_core import LABELS


@filtered
def summary(workspace: Workspace, filters: Filters, as_json: AsJson = False) -> None:
    total = summarise(workspace, filters)
    if as_json:
        print_json(total)
        return
    show(f"comments       {total.comments:>9,}")
    scored, net = total.comments - total.unscored, total.net_sentiment
    for label in reversed(LABELS):
        count = getattr(total, label)
        show(f"{label:14} {count:>9,}  {count / max(scored, 1):6.1%}")
    if total.unscored:
        show(f"not scored     {total.unscored:>9,}")
    show(f"net sentiment  {'none' if net is None else format(net, '+.3f'):>9}")
    if total.ratings:
        show(f"ratings        {total.ratings:>9,}")
        show(f"average stars  {total.average_rating:>9.2f}")


@filtered
def topics(workspace: Workspace, filters: Filters, as_json: AsJson = False) -> None:
    found = list_topics(workspace, filters)
    if as_json:
        print_json(found)
        return
    show("impact  mentions  positive  neutral  negative  topic")
    for each in found:
        counts = f"{each.mentions:8,}  {each.positive:8,}  {each.neutral:7,}  {each.negative:8,}"
        show(f"{each.impact:+.3f}  {counts}  {each.topic}")


@filtered
def issues(
    workspace: Workspace,
    filters: Filters,
    praise: Annotated[bool, Option("--praise", help="List what customers love instead.")] = False,
    limit: Annotated[int | None, Option(min=1, help="List only the first so many.")] = None,
    language: Annotated[Language, Option(help="The language of the names.")] = "vi",
    as_json: AsJson = False,
) -> None:
    found = list_issues(workspace, filters, praise, limit, language)
    if as_json:
        print_json(found)
        return
    for each in found:
        facts = [
            f"{each.comments:,} comments, impact {each.impact:.3f}",
            each.trend if each.trend != "steady" else None,
            "newly discovered" if each.newly_discovered else None,
            f"{each.copied:,} copied" if each.copied else None,
        ]
        show(f"{each.name} ({each.issue}): " + ", ".join(filter(None, facts)))
        for quote in each.quotes:
            show(f"    “{quote}”")
    if not found:
        notify("No issues.")


@filtered
def alerts(
    workspace: Workspace,
    filters: Filters,
    dismissed_too: Annotated[bool, Option("--all", help="Include dismissed alerts.")] = False,
    as_json: AsJson = False,
) -> None:
    found = list_alerts(workspace, filters, dismissed_too)
    if as_json:
        print_json(found)
        return
    for each in found:
        counted = f"{each.negative:,} {'of one issue' if each.only_issue else 'negative'}"
        about = ", ".join(filter(None, [each.brand, each.product, *each.issues, *each.phrases]))
        show(f"{each.start} to {each.end}: {counted}, {each.expected:.1f} expected. {about}")
    if not found:
        notify("No alerts.")


@filtered
def report(
    workspace: Workspace,
    filters: Filters,
    output: Annotated[Path, options.output("The .html or .xlsx file to write.")],
    language: Annotated[Language, Option(help="The report's language.")] = "vi",
) -> None:
    # Imported late, here and below: writing files takes libraries that are slow to import.
    from langnghe.export.report import write_report

    write_report(workspace, filters, output, language)
    notify(f"Wrote the report to {output}.")


@filtered
def export(
    workspace: Workspace,
    filters: Filters,
    output: Annotated[Path, options.output("The .csv or .xlsx file to write.")],
    queue: Queue = "all",
    order: Annotated[
        Literal["worst", "newest", "best"] | None,
        Option(help="Default: a queue's own order, or else as they were stored."),
    ] = None,
    person: Person = "",
) -> None:
    from langnghe.export.comment_table import export_comments
    from langnghe.inbox import queues

    filters = queues.narrow(workspace, filters, queue, person)
    order = order or ("worst" if filters.queue else None)
    with progress_bars() as progress:
        written = export_comments(workspace, filters, output, progress, order)
    notify(f"Wrote {written:,} comments to {output}.")
