"""The inbox: its queues, and what a person does to comments."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option, Typer

from langnghe import records
from langnghe.cli import options
from langnghe.cli.console import notify, print_json, printable
from langnghe.cli.figures import filtered

if TYPE_CHECKING:
    from db.analysis.filters import Filters
    from langnghe.inbox.comment_edits import Done
    from langnghe.workspace import Workspace

inbox = Typer(help="Work through the comments that need a reply.", no_args_is_help=True)

Ids = Annotated[list[int], Argument(help="The comments' ids, from `inbox list`.")]


@inbox.command("list")
@filtered
def list_queue(
    workspace: "Workspace",
    filters: "Filters",
    queue: options.Queue = "reply",
    search: Annotated[str, Option(help="Words in the comment or in its notes.")] = "",
    assignee: Annotated[str | None, Option(help="Only this person's; '' for nobody's.")] = None,
    limit: Annotated[int, Option(min=1, max=records.MOST_LISTED)] = 20,
    after: Annotated[str, Option(help="The `next` of the page before.")] = "",
    person: options.Person = "",
    as_json: options.AsJson = False,
) -> None:
    """List a queue, the most urgent first and then the newest."""
    wanted = replace(filters, search=search.encode(errors="replace").decode(), assignee=assignee)
    found = records.inbox(workspace, wanted, queue, person, limit, after)
    if as_json:
        print_json(found)
        return
    for comment in found["comments"]:
        facts = [f"#{comment['id']}", comment["status"], f"urgency {comment['urgency']:.1f}"]
        facts += [(comment["posted_at"] or "")[:10], comment["assignee"], *comment["issues"]]
        print(printable(", ".join(filter(None, facts)) + f"\n    {comment['text']}"))
    more = f" For more, add --after={found['next']}" if found["next"] else ""
    notify(f"Comments in this queue: {found['total']:,}.{more}")


@inbox.command()
def status(
    status: Literal["new", "handling", "done"],
    ids: Ids,
    person: options.Person = "",
    as_json: options.AsJson = False,
) -> None:
    """Set the status of comments."""
    _act(ids, person, as_json, status=status)


@inbox.command()
def assign(
    assignee: Annotated[str, Argument(help="A name or a sign-in address; '' for nobody.")],
    ids: Ids,
    person: options.Person = "",
    as_json: options.AsJson = False,
) -> None:
    """Give comments to a person."""
    _act(ids, person, as_json, assignee=assignee)


@inbox.command()
def note(text: str, ids: Ids, person: options.Person = "", as_json: options.AsJson = False) -> None:
    """Add a note to comments."""
    _act(ids, person, as_json, note=text)


@inbox.command()
def undo(action: int, person: options.Person = "", as_json: options.AsJson = False) -> None:
    """Take back a change, except where someone has made another since."""
    from langnghe.inbox import comment_edits
    from langnghe.workspace import Workspace

    done = comment_edits.undo(Workspace.open(), person, action)
    _tell(done, as_json, f"Left as someone has changed them since: {done.skipped:,}.")


@inbox.command()
@filtered
def team(workspace: "Workspace", filters: "Filters", as_json: options.AsJson = False) -> None:
    """Print what is open, overdue and answered this week, by person and by brand."""
    rows = records.team(workspace, filters)
    if as_json:
        print_json(rows)
        return
    print("   open  overdue  answered  median hours")
    for row in rows:
        wait = "-" if row["median_seconds"] is None else f"{row['median_seconds'] / 3600:.1f}"
        who = "all" if row["by"] == "all" else f"{row['by']}: {row['name'] or 'none'}"
        print(
            "{open:7,}  {overdue:7,}  {answered:8,}".format(**row), f"{wait:>13} ", printable(who)
        )


def _act(ids: list[int], person: str, as_json: bool, **edit: Any) -> None:
    from langnghe.inbox import comment_edits
    from langnghe.workspace import Workspace

    done = comment_edits.act(Workspace.open(), person, ids, comment_edits.Edit(**edit))
    _tell(done, as_json, f"`langnghe inbox undo {done.action}` takes it back." * bool(done.changed))


def _tell(done: "Done", as_json: bool, more: str) -> None:
    if as_json:
        print_json(done._asdict())
    else:
        notify(f"Comments changed: {done.changed:,}. {more}")
