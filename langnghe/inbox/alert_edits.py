"""What a person does with an alert."""

from db.analysis import alerts
from langnghe.workspace import Workspace


def dismiss(workspace: Workspace, alert: alerts.Alert) -> None:
    with workspace.db.write() as connection:
        alerts.put_mark(connection, alert, "dismissed")
