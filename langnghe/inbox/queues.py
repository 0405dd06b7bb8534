"""The queues as they stand now, and the team's figures."""

import time
from collections import defaultdict
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from statistics import median
from typing import Literal

from db import settings
from db.analysis import segments
from db.analysis.filters import Filters
from db.analysis.queues import RECENT_DAYS, Name, Queue
from db.team import workload
from langnghe.inbox import people
from langnghe.insights import rivals
from langnghe.workspace import Workspace

OVERDUE_AFTER = 48 * 3600


def narrow(
    workspace: Workspace, filters: Filters, name: Name | Literal["all"], person: str = ""
) -> Filters:
    """To one queue. A rival's reviews are not ours to answer, unless they are asked for."""
    if name == "all":
        return filters
    filters = rivals.without_rivals(workspace, filters)
    with workspace.db.read() as connection:
        today = datetime.now(settings.zone(connection)).toordinal()
        # Counted back from the last comment, as a file is often weeks old.
        is_dated = filters.since or filters.until
        last = None if is_dated else workload.last_day(connection, filters, today)
        if name == "mine":
            [person] = people.spelled(connection, person)
    first = last - RECENT_DAYS if last else 0
    return replace(filters, queue=Queue(name, first, int(time.time()) - OVERDUE_AFTER, person))


def sizes(workspace: Workspace, filters: Filters, person: str) -> dict[Name, int]:
    """Of all but `older`, which is as slow to count as it is long."""
    names: list[Name] = ["reply", "urgent", "questions", "suggestions", "mine", "overdue"]
    filters = narrow(workspace, filters, "mine", person)
    with workspace.db.read() as connection:
        return workload.sizes(connection, filters, names)


@dataclass
class Load:
    open: int = 0
    overdue: int = 0
    waits: list[int | None] = field(default_factory=list)
    """Seconds, for each comment that was answered this week."""

    @property
    def median_wait(self) -> float | None:
        timed = [max(wait, 0) for wait in self.waits if wait is not None]
        return median(timed) if timed else None


def loads(
    workspace: Workspace, filters: Filters
) -> dict[Literal["all", "person", "brand"], dict[str, Load]]:
    """Open comments count for their assignee, and answers for whoever marked them as done."""
    filters, now = narrow(workspace, filters.shared(), "reply"), datetime.now(workspace.zone)
    monday = (now - timedelta(now.weekday())).replace(hour=0, minute=0, second=0, microsecond=0)
    with workspace.db.read() as connection:
        brands = segments.names_by_segment(connection, "brand")
        waiting = workload.still_open(connection, filters)
        answers = workload.answers(connection, filters, int(monday.timestamp()))
    whole, by_person, by_brand = Load(), defaultdict[str, Load](Load), defaultdict[str, Load](Load)

    def concerned(person: str | None, segment: int) -> tuple[Load, ...]:
        return whole, by_person[person or ""], by_brand[min(brands[segment])]

    for person, segment, count, overdue in waiting:
        for load in concerned(person, segment):
            load.open += count
            load.overdue += overdue
    for (person, segment), waits in answers.items():
        for load in concerned(person, segment):
            load.waits += waits
    return {
        "all": {"": whole},
        "person": dict(sorted(by_person.items())),
        "brand": dict(sorted(by_brand.items())),
    }
