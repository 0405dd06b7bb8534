from http.client import HTTPConnection
from pathlib import Path

import psutil
import pytest

from tests.browser.driving import server

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "A" * 22 + "==",
}


@pytest.mark.parametrize(
    "command",
    [("langnghe", "serve", "--port"), ("streamlit", "run", "app.py", "--server.port")],
    ids=["langnghe", "streamlit"],
)
def test_it_listens_on_loopback_and_answers_only_its_own_pages(command):
    with server(command, cwd=Path(__file__).parents[2]) as address:

        def status(path, **headers):
            connection = HTTPConnection(address.removeprefix("http://"), timeout=60)
            connection.request("GET", path, headers=headers)
            return connection.getresponse().status

        assert status("/") == 200
        assert status("/", Host="other.test") == 403
        assert status("/_stcore/stream", Origin=address, **UPGRADE) == 101
        assert status("/_stcore/stream", Origin="http://localhost:1", **UPGRADE) == 403
        sockets = [s for child in psutil.Process().children() for s in child.net_connections()]
        assert {s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN} == {"127.0.0.1"}
