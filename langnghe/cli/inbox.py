"""The inbox: its queues, and what a person does to comments."""

from dataclasses import replace
from typing import Annotated

from typer import Argument, Option, Typer

from db.analysis.filters import Filters, Status
from langnghe.cli.console import notify, print_json, show
from langnghe.cli.filters import Queue, filtered
from langnghe.cli.options import AsJson, Person
from langnghe.inbox import comment_edits
from langnghe.inbox.comment_edits import Done, Edit
from langnghe.ingest.files import tidy_text
from langnghe.records.inbox import MOST_LISTED, list_loads, queue_page
from langnghe.workspace import Workspace
from sentiment_core import UserError

inbox = Typer()

Ids = Annotated[list[int], Argument(help="The comments' ids, from `inbox list`.")]


@inbox.command("list")
@filtered
def list_queue(
    workspace: Workspace,
    filters: Filters,
    queue: Queue = "reply",
    search: Annotated[str, Option(help="Words in the comment or in its notes.")] = "",
    assignee: Annotated[str | None, Option(help="Only this person's; '' for nobody's.")] = None,
    limit: Annotated[int, Option(min=1, max=MOST_LISTED)] = 20,
    after: Annotated[str, Option(help="The `next` of the page before.")] = "",
    person: Person = "",
    as_json: AsJson = False,
) -> None:
    """List a queue, the most urgent first and then the newest."""
    wanted = replace(filters, search=search.encode(errors="replace").decode(), assignee=assignee)
    page = queue_page(workspace, wanted, queue, person, limit, after)
    if as_json:
        print_json(page)
        return
    for each in page.comments:
        day = str(each.posted_at.date()) if each.posted_at else None
        facts = [f"#{each.id}", each.status, f"urgency {each.urgency:.1f}", day, each.assignee]
        show(", ".join([*filter(None, facts), *each.issues]) + f"\n    {each.text}")
    more = f" For more, add --after={page.next}" if page.next else ""
    notify(f"Comments in this queue: {page.total:,}.{more}")


@inbox.command()
def status(status: Status, ids: Ids, person: Person = "", as_json: AsJson = False) -> None:
    """Set the status of comments."""
    _act(person, ids, Edit(status=status), as_json)


@inbox.command()
def assign(
    assignee: Annotated[str, Argument(help="A name or a sign-in address; '' for nobody.")],
    ids: Ids,
    person: Person = "",
    as_json: AsJson = False,
) -> None:
    """Give comments to a person."""
    _act(person, ids, Edit(assignee=assignee), as_json)


@inbox.command()
def note(text: str, ids: Ids, person: Person = "", as_json: AsJson = False) -> None:
    """Add a note to comments."""
    if not tidy_text(text):
        raise UserError("The note is empty.")
    _act(person, ids, Edit(note=text), as_json)


@inbox.command()
def undo(action: int, person: Person = "", as_json: AsJson = False) -> None:
    """Take back a change, except where someone has made another since."""
    done = comment_edits.undo(Workspace.open(), person, action)
    _tell(done, as_json, f"Left as someone has changed them since: {done.skipped:,}.")


@inbox.command()
@filtered
def team(workspace: Workspace, filters: Filters, as_json: AsJson = False) -> None:
    """Print what is open, overdue and answered this week, by person and by brand."""
    loads = list_loads(workspace, filters)
    if as_json:
        print_json(loads)
        return
    show("   open  overdue  answered  median hours")
    for load in loads:
        wait = "-" if load.median_seconds is None else f"{load.median_seconds / 3600:.1f}"
        who = "all" if load.by == "all" else f"{load.by}: {load.name or 'none'}"
        show(f"{load.open:7,}  {load.overdue:7,}  {load.answered:8,} {wait:>13}  {who}")


def _act(person: str, ids: list[int], edit: Edit, as_json: bool) -> None:
    done = comment_edits.act(Workspace.open(), person, ids, edit)
    way_back = f"`langnghe inbox undo {done.action}` takes it back." if done.changed else ""
    _tell(done, as_json, way_back)


def _tell(done: Done, as_json: bool, more: str) -> None:
    if as_json:
        print_json(done._asdict())
    else:
        notify(f"Comments changed: {done.changed:,}. {more}")
