"""Alerts from stored comments: one for an incident, dismissed for good, and sent once."""

import json
import threading
from datetime import datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from db.analysis import alerts as stored_alerts
from db.analysis.filters import Filters
from db.analysis.issues import Issue
from langnghe.inbox import overview_edits
from langnghe.insights import alerts, incident_quotes
from langnghe.language import terms, wording
from langnghe.pipeline import sending
from langnghe.records.figures import list_alerts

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
    assert "late-delivery" not in listed["issues"]
    assert (len(listed["issues"]) > 0, listed["only_issue"]) == (True, None)
    assert "ruồi" in incident_quotes.choose(workspace, alerts.behind(alert), 2)[0]
    assert listed["expected"] == pytest.approx(1, abs=0.3)

    with workspace.db.write() as connection:
        stored_alerts.put_mark(connection, alert, "dismissed")
    history(0)
    assert alerts.covered_by(workspace, Filters()) == []
    assert [a.negative for a in alerts.covered_by(workspace, Filters(), dismissed_too=True)] == [32]


def swap_complaints(import_rows, today, text, written=None):
    """Thirty days with as many complaints each, whose last day's are all `text`."""
    usual = ["trà ngon tuyệt vời"] * 10 + ["giao hàng quá chậm, thất vọng"] * 8
    rows = [{"content": each, "date": today - timedelta(n)} for n in range(1, 30) for each in usual]
    rows += [{"content": each, "date": today} for each in usual[:10]]
    rows += [{"content": text, "date": written or today}] * 8
    import_rows([row | {"brand": "An", "id": f"r-{n}"} for n, row in enumerate(rows)])


def test_one_issue_spikes_though_the_total_does_not(workspace, import_rows, stored, inbox):
    today = datetime.now(workspace.zone).date()
    swap_complaints(import_rows, today, "giá quá đắt")
    [listed] = list_alerts(workspace, Filters())
    assert (listed.issues, listed.only_issue) == (["price-too-high"], "price-too-high")
    assert (listed.start, listed.negative) == (today, 8)
    [alert] = alerts.covered_by(workspace, Filters())
    assert [comment.text for comment in stored(**vars(alerts.behind(alert)))] == ["giá quá đắt"] * 8
    sending.send_new_alerts(workspace)
    [message] = inbox.messages
    assert message.startswith("An: 8 comments complain of “Price")

    overview_edits.dismiss_alert(workspace, alert)
    grown = alert._replace(issue=None)
    others = [
        alert._replace(issue=code, issues=[("app-crashes", 9)]) for code in ("app-crashes", None)
    ]
    with workspace.db.read() as connection:
        assert stored_alerts.unmarked(connection, [alert, grown, *others], "dismissed") == others


def test_phrases_are_a_typical_wording_of_each_issue_that_grew(workspace, history, import_rows):
    thin = ["vải mỏng", "vải mỏng quá", "vải quá mỏng", "chất vải mỏng tang", "áo mỏng dính"]
    fields = {"brand": "An", "product": "Trà", "date": datetime.now(workspace.zone).date()}
    import_rows([fields | {"content": f"{n} sao, tệ, {text}"} for text in thin for n in (1, 2, 3)])
    [alert] = alerts.covered_by(workspace, Filters())
    assert [code for code, _ in alert.issues] == ["thin-fabric"]
    [phrase] = alert.phrases  # Late delivery, of which there is one every day, is not among them.
    assert "vải mỏng" in phrase


def test_an_issue_with_approximate_dates_raises_no_alert(workspace, import_rows):
    swap_complaints(import_rows, datetime.now(workspace.zone).date(), "giá quá đắt", "2 tuần trước")
    assert alerts.covered_by(workspace, Filters()) == []


def test_a_sent_alert_holds_no_customers_words():
    found = Issue("found-7", "negative", "packaging", "found", quote="mã QR dẫn sai trang")
    with wording.speaking("en"):
        assert terms.issue_unquoted(found) == "Packaging: a discovered issue"
        assert terms.issue_unquoted(found._replace(name="QR")) == "QR"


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
