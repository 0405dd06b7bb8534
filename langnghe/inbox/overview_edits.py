"""What a person settles for the whole team: an alert, a campaign's dates, and our own brands."""

from collections.abc import Callable, Collection
from datetime import date
from functools import partial

from db.analysis import alerts
from db.team import campaigns, own_brands
from langnghe.workspace import Workspace

Undo = Callable[[], object]


def dismiss_alert(workspace: Workspace, alert: alerts.Alert) -> Undo:
    with workspace.db.write() as connection:
        mark = alerts.put_mark(connection, alert, "dismissed")

    def undo() -> None:
        with workspace.db.write() as connection:
            alerts.take_mark_back(connection, mark)

    return undo


def add_campaign(workspace: Workspace, name: str, first: date, last: date) -> Undo:
    """The dates may come in either order."""
    first, last = sorted([first, last])
    with workspace.db.write() as connection:
        campaigns.remove(connection, name, first, last)
        campaigns.add(connection, name, first, last)
    return partial(remove_campaign, workspace, name, first, last)


def remove_campaign(workspace: Workspace, name: str, first: date, last: date) -> Undo:
    with workspace.db.write() as connection:
        campaigns.remove(connection, name, first, last)
    return partial(add_campaign, workspace, name, first, last)


def mark_as_ours(workspace: Workspace, brands: Collection[str]) -> None:
    with workspace.db.write() as connection:
        own_brands.replace(connection, brands)
