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
_EARLIER_COMPLAINTS = 1_500


def discover_issues(task: Task) -> None:
    _match_added_issues(task)
    with task.workspace.db.read() as connection:
        new = placements.new_texts(connection)
    for start in range(0, len(new), _TEXTS_AT_ONCE):
        task.report("issues", start, len(new))
        # Two runners would each discover the same issue.
        with task.workspace.db.hold("discovery", wait=True):
            _sort(task, new[start : start + _TEXTS_AT_ONCE])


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


def _sort(task: Task, text_ids: Sequence[int]) -> None:
    with task.workspace.db.read() as connection:
        new = placements.complaints(connection, text_ids, placed=False)
        known = issues.every(connection).values()
    homes = like_examples(
        new, {it.id: it.examples for it in known if it.examples and not it.hidden}
    )
    strange = [each for each in new if each not in homes and not each.issue]
    groups = []
    if strange:
        from sentiment_core.topics import discovery

        with task.workspace.db.read() as connection:
            found = [issue.id for issue in known if issue.quote]
            examples = {id: placements.examples(connection, id, discovery.EXAMPLES) for id in found}
            earlier = placements.latest_without_issue(
                connection, text_ids[-1], len(strange) + _EARLIER_COMPLAINTS
            )
        homes |= like_examples(strange, examples)
        left = sorted({*earlier, *strange} - homes.keys())
        groups = discovery.discover([discovery.Complaint(c.text_id, c.text, c.topic) for c in left])
    with task.commit() as connection:
        _place(connection, homes)
        for group in groups:
            members = [left[at] for at in group.members]
            if len(placements.still_stored(connection, members)) == len(members):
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
