"""What a person does with an alert."""

from collections.abc import Callable

from db.analysis import alerts
from langnghe.workspace import Workspace


def dismiss(workspace: Workspace, alert: alerts.Alert) -> Callable[[], None]:
    """Returns the function that takes it back."""
    with workspace.db.write() as connection:
        mark = alerts.put_mark(connection, alert, "dismissed")

    def undo() -> None:
        with workspace.db.write() as connection:
            alerts.take_mark_back(connection, mark)

    return undo
