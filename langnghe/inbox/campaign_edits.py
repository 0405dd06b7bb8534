"""Marks a campaign's dates, or takes them off."""

from datetime import date

from db.team import campaigns
from langnghe.workspace import Workspace


def add(workspace: Workspace, name: str, first: date, last: date) -> None:
    """The dates may come in either order."""
    with workspace.db.write() as connection:
        campaigns.add(connection, name, *sorted([first, last]))


def remove(workspace: Workspace, campaign_id: int) -> None:
    with workspace.db.write() as connection:
        campaigns.remove(connection, campaign_id)
