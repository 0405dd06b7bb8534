"""Alerts from stored comments: one for an incident, dismissed for good, and sent once."""

import json
import threading
from datetime import datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from db.analysis import alerts as stored_alerts
from db.analysis.filters import Filters
from langnghe.insights import alerts
from langnghe.pipeline import sending

pytestmark = pytest.mark.both_databases


@pytest.fixture
def history(workspace, import_rows):
    """Ninety quiet days up to today. Returns a way to add a day of complaints."""
    today = datetime.now(workspace.zone).date()
    fields = {"brand": "An", "product": "Trà"}
    quiet = ["trà ngon tuyệt vời"] * 4 + ["giao hàng quá chậm, thất vọng"]
    import_rows(
        [
            fields | {"content": text, "date": today - timedelta(n)}
            for n in range(90)
            for text in quiet
        ]
    )

    def complain(days_ago, written=None):
        when = written or today - timedelta(days_ago)
        import_rows(
            [fields | {"content": f"quá tệ, chai {n} có con ruồi", "date": when} for n in range(15)]
        )
        return when

    return complain


@pytest.fixture
def inbox(workspace):
    """A local web hook, set as the address for alerts."""

    class Hook(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            if server.status == 200:
                server.messages.append(body["message"])
            self.send_response(server.status)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Hook) as server:
        server.messages, server.status = [], 200
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        sending.set_addresses(workspace, [f"json://127.0.0.1:{server.server_port}"], "en")
        yield server
        server.shutdown()


def test_an_incident_surfaces_on_its_day_and_stays_dismissed_as_it_grows(
    workspace, history, stored, cli
):
    assert alerts.covered_by(workspace, Filters()) == []
    day = history(1)
    [alert] = alerts.covered_by(workspace, Filters())
    assert alert[:5] == ("An", "Trà", day, day, 16)
    assert any("ruồi" in phrase for phrase in alert.phrases)
    assert len(stored(**vars(alerts.behind(alert)))) == 16
    [listed] = json.loads(cli("alerts", "--json").stdout)
    assert (listed["start"], listed["product"]) == (day.isoformat(), "Trà")
    assert listed["expected"] == pytest.approx(1, abs=0.3)

    with workspace.db.write() as connection:
        stored_alerts.put_mark(connection, alert, "dismissed")
    history(0)
    assert alerts.covered_by(workspace, Filters()) == []
    assert [a.negative for a in alerts.covered_by(workspace, Filters(), dismissed_too=True)] == [32]


def test_approximate_dates_raise_no_alert(workspace, history):
    history(None, written="2 tuần trước")
    assert alerts.covered_by(workspace, Filters()) == []


def test_news_is_sent_once_and_old_history_never(workspace, history, inbox):
    history(30)
    sending.send_new_alerts(workspace)
    assert (len(alerts.covered_by(workspace, Filters())), inbox.messages) == (1, [])

    history(1)
    inbox.status = 500
    sending.send_new_alerts(workspace)
    assert sending.last_send_failed(workspace)
    inbox.status = 200
    sending.send_new_alerts(workspace)
    history(0)
    sending.send_new_alerts(workspace)
    [message] = inbox.messages
    assert message.startswith("An · Trà: 16 negative comments")
    assert not sending.last_send_failed(workspace)


def test_a_source_shows_only_the_alerts_that_it_has_complaints_in(workspace, history):
    history(1)
    assert len(alerts.covered_by(workspace, Filters(sources=("",)))) == 1
    assert alerts.covered_by(workspace, Filters(sources=("Tiki",))) == []
