"""Sends each new alert once, through Apprise, to addresses that a person has set."""

import logging
from dataclasses import replace
from datetime import datetime, timedelta

from db import settings
from db.analysis import alerts
from db.analysis.filters import Filters
from langnghe.access import Access
from langnghe.insights.alerts import covered_by, issues_of
from langnghe.workspace import Workspace
from sentiment_core import UserError

log = logging.getLogger(__name__)

# An incident that ended earlier than this is history that was just imported, not news.
_NEWS_DAYS = 2


def addresses() -> list[str]:
    return list(Access.load().sending.get("addresses", []))


def set_addresses(workspace: Workspace, wanted: list[str], language: str) -> None:
    from apprise import Apprise

    for number, address in enumerate(wanted, 1):
        if not Apprise().add(address):
            raise UserError(
                "Address {number} is not one that Apprise knows. It should look like "
                "tgram://TOKEN/CHAT, slack://TOKEN/CHANNEL or mailto://USER:PASSWORD@HOST.",
                number=number,
            )
    chosen = {"addresses": wanted, "language": language}
    Access.change(lambda access: replace(access, sending=chosen))
    with workspace.db.write() as connection:
        settings.put(connection, "sending_failed", None)


def send(wanted: list[str], text: str) -> bool:
    """True if every address took it."""
    return all(_deliveries(wanted, text))


def _deliveries(wanted: list[str], text: str) -> list[bool]:
    from apprise import Apprise, NotifyFormat

    return [
        bool(Apprise(address).notify(text, "Lắng Nghe", body_format=NotifyFormat.TEXT))
        for address in wanted
    ]


def send_new_alerts(workspace: Workspace) -> None:
    chosen = Access.load().sending
    if not chosen.get("addresses"):
        return

    from langnghe.language import sentences, terms, wording

    recent = Filters(since=datetime.now(workspace.zone).date() - timedelta(_NEWS_DAYS))
    for alert in covered_by(workspace, recent):
        # Marked first, so that neither a second process nor a kill sends it twice.
        with workspace.db.write() as connection:
            if not alerts.unmarked(connection, [alert], "sent"):
                continue
            mark = alerts.put_mark(connection, alert, "sent")
        with wording.speaking(chosen["language"]):
            said = sentences.alert(alert, issues_of(workspace, alert), terms.issue_unquoted)
            went = _deliveries(chosen["addresses"], wording.legible(said))
        if not all(went):
            log.warning("An alert could not be sent to address %d.", went.index(False) + 1)
        with workspace.db.write() as connection:
            settings.put(connection, "sending_failed", not all(went) or None)
            # If some took it, trying again would repeat it for them.
            if not any(went):
                alerts.take_mark_back(connection, mark)


def last_send_failed(workspace: Workspace) -> bool:
    with workspace.db.read() as connection:
        return bool(settings.get(connection, "sending_failed"))
