"""Marks a campaign's dates, or takes them off. Each returns the function that takes it back."""

from collections.abc import Callable
from datetime import date
from functools import partial

from db.team import campaigns
from langnghe.workspace import Workspace


def add(workspace: Workspace, name: str, first: date, last: date) -> Callable[[], object]:
    """The dates may come in either order."""
    first, last = sorted([first, last])
    with workspace.db.write() as connection:
        campaigns.remove(connection, name, first, last)
        campaigns.add(connection, name, first, last)
    return partial(remove, workspace, name, first, last)


def remove(workspace: Workspace, name: str, first: date, last: date) -> Callable[[], object]:
    with workspace.db.write() as connection:
        campaigns.remove(connection, name, first, last)
    return partial(add, workspace, name, first, last)
