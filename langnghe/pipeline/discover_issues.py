"""Puts new complaints under the issues that the catalogue lacks, and finds more of those.

What is under an issue stays there. Only new complaints are grouped, with the latest of those that
are still under none, so that a problem whose comments come a few each week is found too.
"""

from collections.abc import Mapping, Sequence

from db.analysis import facts, issues, placements, topics
from db.analysis.issues import Issue
from db.analysis.placements import Complaint
from db.engines.database import Connection
from langnghe.task import Task

_TEXTS_AT_ONCE = 20_000
_LATEST_COMPLAINTS = 5_000


def discover_issues(task: Task) -> None:
    _match_added_issues(task)
    with task.workspace.db.read() as connection:
        new = placements.new_texts(connection)
    for start in range(0, len(new), _TEXTS_AT_ONCE):
        task.report("issues", start, len(new))
        # Two runners would each discover the same issue.
        with task.workspace.db.hold("discovery", wait=True):
            _place_new_complaints(task, new[start : start + _TEXTS_AT_ONCE])


def like_examples(
    complaints: Sequence[Complaint], examples: Mapping[int, Sequence[str]]
) -> dict[Complaint, int]:
    if not complaints or not examples:
        return {}
    from sentiment_core.topics import discovery  # Late, as it brings SciPy.

    homes = discovery.assign([each.text for each in complaints], examples)
    return {each: id for each, id in zip(complaints, homes, strict=True) if id is not None}


def _match_added_issues(task: Task) -> None:
    """A person's examples, against the comments that were stored before them."""
    with task.workspace.db.read() as connection:
        waiting = issues.unmatched(connection)
        examples = {id: issue.examples for id, issue in issues.every(connection, waiting).items()}
        last = topics.last_text_id(connection)
    for start in range(0, last + 1, _TEXTS_AT_ONCE) if examples else ():
        task.report("issues", start, last)
        with task.workspace.db.read() as connection:
            found = placements.complaints(connection, range(start, start + _TEXTS_AT_ONCE), True)
        homes = like_examples(found, examples)
        with task.commit() as connection:
            _place(connection, homes)
    if waiting:
        with task.commit() as connection:
            issues.note_unmatched(connection, set(issues.unmatched(connection)) - set(waiting))


def _place_new_complaints(task: Task, text_ids: Sequence[int]) -> None:
    with task.workspace.db.read() as connection:
        new = placements.complaints(connection, text_ids, placed=False)
        known = issues.every(connection).values()
    if not new:
        return
    from sentiment_core.topics import discovery

    added = {issue.id: issue.examples for issue in known if issue.examples and not issue.hidden}
    homes = like_examples(new, added)
    strange = [it for it in new if it not in homes and discovery.may_be_new(it.text, it.issue)]
    with task.workspace.db.read() as connection:
        found = [issue.id for issue in known if issue.quote] if strange else []
        examples = {id: placements.examples(connection, id, discovery.EXAMPLES) for id in found}
    homes |= like_examples(strange, examples)
    with task.commit() as connection:
        _place(connection, homes)
    if left := {each for each in strange if each not in homes}:
        _discover(task, left)


def _discover(task: Task, new: set[Complaint]) -> None:
    from sentiment_core.topics import discovery

    with task.workspace.db.read() as connection:
        last = max(each.text_id for each in new)
        latest = placements.latest_unplaced(connection, last, _LATEST_COMPLAINTS)
    earlier = [it for it in latest if it not in new and discovery.may_be_new(it.text, it.issue)]
    # No more than are compared at once, so that every new complaint meets all of them.
    pool = sorted([*earlier[: max(discovery.BATCH - 1 - len(new), 0)], *new], key=lambda it: it[:2])
    groups = discovery.discover(
        [discovery.Complaint(it.text_id, it.text, it.topic, it.issue) for it in pool]
    )
    with task.commit() as connection:
        stored = placements.still_stored(connection, pool)
        for group in groups:
            members = [pool[at] for at in group.members]
            if new.intersection(members) and stored.issuperset(members):
                _add(connection, group.topic, members, [group.name, *group.examples])


def _place(connection: Connection, homes: Mapping[Complaint, int]) -> None:
    known = issues.every(connection, set(homes.values()))
    kept = [each for each in placements.still_stored(connection, homes) if homes[each] in known]
    placements.add(connection, [(each, homes[each], 0.0) for each in kept])
    facts.mark_texts_stale(connection, [each.text_id for each in kept])


def _add(
    connection: Connection, topic: str, members: Sequence[Complaint], typical: Sequence[str]
) -> None:
    issue = issues.add(connection, Issue("", "negative", topic, "found"))
    fits = {quote: 1 + 1 / place for place, quote in reversed(list(enumerate(typical, 1)))}
    # Each wording stands for the issue once, however many comments have it.
    placements.add(connection, [(each, issue.id, fits.pop(each.text, 0.0)) for each in members])
    facts.mark_texts_stale(connection, [each.text_id for each in members])
