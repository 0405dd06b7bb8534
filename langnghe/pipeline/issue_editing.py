"""What people do to issues. Each edit returns the function that takes it back."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from db import jobs
from db.analysis import facts, issue_counting, issues, placements, remarks
from db.analysis.issues import Issue
from db.engines.database import Connection
from db.reviews import comments
from db.reviews.spacing import single_spaced
from langnghe.language import terms
from langnghe.pipeline.discover_issues import like_examples
from langnghe.workspace import Workspace
from sentiment_core import UserError
from sentiment_core.text.words import search_words
from sentiment_core.topics import TOPICS

Undo = Callable[[], object]

LONGEST_NAME = 80
MOST_EXAMPLES = 20
_PREVIEW_COMPLAINTS = 3_000


class Preview(NamedTuple):
    searched: int
    found: list[placements.Complaint]


def _find(connection: Connection, code: str) -> Issue:
    """Another tab may have merged or deleted it since it was shown."""
    issue = issues.stored(connection, code)
    if issue is None or issue.code != code:
        raise UserError("That issue has just been merged or deleted. Nothing was changed.")
    return issue


def _checked_name(connection: Connection, typed: str, own_code: str = "") -> str:
    name = single_spaced(typed)
    if not 0 < len(name) <= LONGEST_NAME:
        raise UserError("An issue needs a name of at most {most} letters.", most=LONGEST_NAME)
    others = (issue for issue in choices(connection, hidden=True) if issue.code != own_code)
    if name.casefold() in (terms.issue(issue).casefold() for issue in others):
        raise UserError(
            "There is already an issue called {name}. Use that one, or choose another name.",
            name=name,
        )
    return name


def choices(connection: Connection, hidden: bool = False) -> list[Issue]:
    """Every issue that a remark can be under, whether or not one is yet."""
    known = {
        issue.code: issue for issue in (*issues.built_in(), *issues.every(connection).values())
    }
    return [
        issue
        for issue in known.values()
        if not issue.merged_into
        and (hidden or not issue.hidden)
        and (issue.origin != "found" or issue.quote or issue.name)
    ]


def rename(workspace: Workspace, code: str, name: str | None) -> Undo:
    """None goes back to the name that it came with."""
    with workspace.db.write() as connection:
        issue = _find(connection, code)
        # A customer's words that were left as they were must still go with their comment.
        if name is not None and single_spaced(name) == terms.issue(issue._replace(name=None)):
            name = None
        new = None if name is None else _checked_name(connection, name, code)
        issues.change(connection, issue.id, name=new)
        facts.note_change(connection)

    def undo() -> None:
        with workspace.db.write() as connection:
            if _find(connection, code).name != new:
                raise UserError("Someone has changed it again since, so it stays as it is.")
            old = issue.name and _checked_name(connection, issue.name, code)
            issues.change(connection, issue.id, name=old)
            facts.note_change(connection)

    return undo


def hide(workspace: Workspace, code: str, hidden: bool = True) -> Undo:
    with workspace.db.write() as connection:
        issue = _find(connection, code)
        issues.change(connection, issue.id, hidden=hidden)
        taken = placements.texts_under(connection, issue.id) if issue.origin == "examples" else []
        facts.recount_issues(connection, text_ids=taken)
        if issue.examples and issue.hidden and not hidden:  # It has missed the comments since.
            _queue_search(connection, issue)
    return partial(hide, workspace, code, not hidden)


def merge(workspace: Workspace, code: str, into: str) -> Undo:
    with workspace.db.write() as connection:
        issue, target = _find(connection, code), _find(connection, into)
        if issue.id == target.id or issue.label != target.label:
            raise UserError("An issue can only be merged into another of its own side.")
        brought = [id for id, it in issues.every(connection).items() if it.merged_into == issue.id]
        for id in (issue.id, *brought):
            issues.change(connection, id, merged_into=target.id)
        facts.recount_issues(connection, issue_counting.comments_under(connection, issue.id))
    return partial(separate, workspace, code, brought)


def separate(workspace: Workspace, code: str, taking: Iterable[int] = ()) -> Undo:
    """Takes an issue out of the one that it was merged into, with those that it brought there."""
    with workspace.db.write() as connection:
        known = issues.every(connection)
        issue = next((it for it in known.values() if it.code == code and it.merged_into), None)
        if issue is None or issue.merged_into is None:
            raise UserError("That issue is no longer merged. Nothing was changed.")
        issues.change(connection, issue.id, merged_into=None)
        for id in taking:
            if id in known and known[id].merged_into == issue.merged_into:
                issues.change(connection, id, merged_into=issue.id)
        affected = issue_counting.comments_under(connection, issue.merged_into)
        facts.recount_issues(connection, affected)
    return partial(merge, workspace, code, known[issue.merged_into].code)


def move_remark(
    workspace: Workspace, comment_id: int, start: int, end: int, to: str | None
) -> None:
    """For every comment with that text. None takes the move back."""
    with workspace.db.write() as connection:
        text_id = comments.text_id(connection, comment_id)
        said = remarks.of_texts(connection, [text_id])[text_id] if text_id else []
        if not text_id or (start, end) not in [(remark.start, remark.end) for remark in said]:
            raise UserError("That comment has just changed. Nothing was moved.")
        placements.move(connection, text_id, start, end, _find(connection, to).id if to else None)
        facts.recount_issues(connection, text_ids=[text_id])


def split_examples(typed: str) -> list[str]:
    lines = (single_spaced(line) for line in typed.splitlines())
    return list(dict.fromkeys(line for line in lines if search_words(line)))


def preview(workspace: Workspace, examples: Sequence[str]) -> Preview:
    with workspace.db.read() as connection:
        latest = placements.latest_complaints(connection, _PREVIEW_COMPLAINTS)
    return Preview(len(latest), list(like_examples(latest, {0: examples[:MOST_EXAMPLES]})))


def add(workspace: Workspace, name: str, topic: str, examples: Sequence[str]) -> Undo:
    """Queues the search for complaints like these in what is already stored."""
    if not 0 < len(examples) <= MOST_EXAMPLES or topic not in TOPICS:
        raise UserError("An issue needs a topic and from 1 to {most} examples.", most=MOST_EXAMPLES)
    with workspace.db.write() as connection:
        new = Issue("", "negative", topic, "examples", _checked_name(connection, name))
        issue = issues.add(connection, new._replace(examples=tuple(examples)))
        _queue_search(connection, issue)
    return partial(delete, workspace, issue.code)


def _queue_search(connection: Connection, issue: Issue) -> None:
    issues.note_unmatched(connection, {*issues.unmatched(connection), issue.id})
    jobs.enqueue(connection, "", kind="analyse")


def delete(workspace: Workspace, code: str) -> None:
    """An issue that was added from examples. Its remarks go back to where they were."""
    with workspace.db.write() as connection:
        issue = _find(connection, code)
        if issue.origin != "examples":
            raise UserError("Only an issue that was added from examples can be deleted.")
        counted = issue_counting.comments_under(connection, issue.id)
        issues.remove(connection, issue.id)
        facts.recount_issues(connection, counted)
