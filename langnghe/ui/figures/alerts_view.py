"""Spikes in complaints that nobody has dismissed yet."""

import streamlit as st

from db.analysis.alerts import Alert
from db.analysis.filters import Filters
from langnghe.inbox import overview_edits
from langnghe.insights import alerts, incident_quotes
from langnghe.insights.timeline import Period
from langnghe.language import sentences, wording
from langnghe.language.wording import _
from langnghe.ui import address, layout, outcome, plain
from langnghe.ui.comments import drilling
from langnghe.workspace import Workspace

_IN_VIEW, _LISTED = 3, 20
_QUOTED = 2


def draw(workspace: Workspace, filters: Filters, latest: Period | None) -> None:
    """The newest are in view if they are from the `latest` period or the one before."""
    found = alerts.covered_by(workspace, filters)
    in_view = [
        alert for alert in found[:_IN_VIEW] if latest and alert.last >= latest.before().first
    ]
    for alert in in_view:
        _card(workspace, alert, filters)
    earlier = found[len(in_view) :]
    label = _("Earlier alerts: {count}", count=len(earlier))
    if earlier and (more := address.expander(label, "earlier_alerts")):
        with more:
            for alert in earlier[:_LISTED]:
                _card(workspace, alert, filters)


def _card(workspace: Workspace, alert: Alert, filters: Filters) -> None:
    key, named = hash((*alert[:4], alert.issue)), alerts.issues_of(workspace, alert)
    behind = alerts.behind(alert, filters.skip_noise)
    quoted = incident_quotes.choose(workspace, behind, _QUOTED)
    with layout.text_row(f"alert-{key}"):
        plain.alarm(
            sentences.alert(alert, named),
            [wording.shortened(text, incident_quotes.LONGEST) for text in quoted],
        )
        with st.container(width="content"):
            drilling.button(_("Read them"), behind, f"read-{key}")
        words, dismiss = _("The alert is dismissed."), overview_edits.dismiss_alert
        outcome.button(_("Dismiss"), f"dismiss-alert-{key}", words, dismiss, workspace, alert)
