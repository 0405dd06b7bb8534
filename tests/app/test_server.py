"""Who may reach the server: with no sign-in, and with a password."""

import subprocess
import sys
from pathlib import Path

import httpx
import psutil
import pytest

from langnghe.access import Access
from sentiment_core import UserError
from tests.browser.driving import free_port, server

ROOT, PASSWORD = Path(__file__).parents[2], "mật khẩu của cả nhóm"
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "A" * 22 + "==",
}

either_command = pytest.mark.parametrize(
    "command",
    [("langnghe", "serve", "--port"), ("streamlit", "run", "app.py", "--server.port")],
    ids=["langnghe", "streamlit"],
)


def statuses(address):
    def status(path, **headers):
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        with httpx.stream("GET", address + path, headers=named, timeout=60) as response:
            return response.status_code

    return status


@either_command
def test_it_listens_on_loopback_and_answers_only_its_own_pages(command):
    with server(command, cwd=ROOT) as address:
        status = statuses(address)
        assert (
            status("/")
            == status("/", Sec_Fetch_Site="cross-site", Sec_Fetch_Dest="document")
            == 200
        )
        assert status("/", Host="other.test") == status("/", X_Forwarded_For="127.0.0.1") == 403
        assert status("/", Sec_Fetch_Site="cross-site", Sec_Fetch_Dest="iframe") == 403
        assert status("/api/v1/summary") == 401
        assert status("/api/v1/summary", Origin="http://localhost:1") == 403
        assert status("/_stcore/stream", Origin=address, **UPGRADE) == 101
        assert status("/_stcore/stream", Origin="http://localhost:1", **UPGRADE) == 403
        sockets = [s for child in psutil.Process().children() for s in child.net_connections()]
        assert {s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN} == {"127.0.0.1"}


@pytest.mark.parametrize(
    "command",
    [
        ("langnghe", "serve", "--host", "0.0.0.0", "--port"),
        ("streamlit", "run", "app.py", "--server.address", "0.0.0.0", "--server.port"),
    ],
    ids=["langnghe", "streamlit"],
)
def test_listening_beyond_loopback_needs_sign_in(command):
    arguments = [sys.executable, "-m", *command, str(free_port())]
    result = subprocess.run(arguments, cwd=ROOT, capture_output=True, encoding="utf-8", timeout=90)
    assert result.returncode
    assert "langnghe sign-in password" in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize(
    ("piped", "remedy"),
    [(b"short\n", "10 characters"), ("nhóm bán hàng".encode("cp1258"), "UTF-8")],
)
def test_a_password_that_is_short_or_could_not_be_typed_is_refused(cli, tmp_path, piped, remedy):
    (tmp_path / "piped").write_bytes(piped)
    with (tmp_path / "piped").open("rb") as file:
        assert remedy in cli("sign-in", "password", stdin=file, fails=True).stderr


def test_a_password_covers_every_route_and_slows_guessing(cli, home):
    cli("sign-in", "password", input=PASSWORD + "\n")
    assert "nhóm" not in (home / "access.json").read_text().encode().decode("unicode_escape")
    with server() as address:
        status = statuses(address)
        paths = "/ /comments /media/a.csv /_stcore/health /_stcore/metrics /static/a.js /api/docs"
        assert {status(path) for path in paths.split()} == {401}
        assert status("/_stcore/stream", **UPGRADE) == 403

        def sign_in(password, wanted="/comments?brand=Sao"):
            return httpx.post(f"{address}/sign-in", data={"password": password, "next": wanted})

        assert sign_in(PASSWORD, "//other.test").headers["location"] == "/"
        welcome = sign_in(PASSWORD)
        assert welcome.headers["location"] == "/comments?brand=Sao"
        cookie = welcome.headers["set-cookie"].partition(";")[0]
        assert status("/", Cookie=cookie, Host="team.test") == 200
        assert status("/_stcore/stream", Cookie=cookie, **UPGRADE) == 101
        assert status("/", Cookie=cookie.replace("=", "=0", 1)) == 401
        assert status("/api/v1/summary", Cookie=cookie) == 401

        left = sign_in(PASSWORD).headers["set-cookie"].partition(";")[0]
        assert status("/sign-out", Cookie=left) == 303
        assert status("/", Cookie=left) == status("/", Cookie=left + "=") == 401
        assert status("/_stcore/stream", Cookie=left, **UPGRADE) == 403
        assert status("/", Cookie=cookie) == 200

        Access.load().with_password(PASSWORD).save()
        assert status("/", Cookie=cookie) == 401
        assert [sign_in("wrong").status_code for _ in range(5)] == [401] * 5
        assert sign_in(PASSWORD).status_code == 429


@pytest.mark.parametrize(
    ("claims", "is_allowed"),
    [
        ({"email": "Lan@Shop.test", "email_verified": "true"}, True),
        ({"email": "lan@shop.test"}, False),
        ({"email": "lan@shop.test", "xms_edov": True}, True),
        ({"email": "lan@shop.test", "xms_edov": False}, False),
        ({"email": "anyone@agency.test", "email_verified": True}, True),
        ({"email": "lan@shop.test", "email_verified": False}, False),
        ({"email": "other@shop.test", "email_verified": True}, False),
        ({"email": "anyone@not-agency.test", "email_verified": True}, False),
        ({"email": "agency.test", "email_verified": True}, False),
        ({}, False),
    ],
)
def test_the_list_of_allowed_addresses(claims, is_allowed):
    assert Access().with_allowed(["lan@shop.test", "@agency.test"]).allows(claims) == is_allowed


@pytest.mark.parametrize(
    "entry", ["shop.test", "lan@shop", "a@shop.test,b@shop.test", "a@shop.test;", "*@shop.test"]
)
def test_an_entry_that_would_let_nobody_in_is_refused(entry):
    with pytest.raises(UserError, match="should be an e-mail address"):
        Access().with_allowed([entry])
