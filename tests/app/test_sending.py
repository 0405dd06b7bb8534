"""From a posted comment to a sent alert, through a real worker."""

import json
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer

from langnghe.ingest import importing
from langnghe.ingest.files import Review
from langnghe.pipeline import sending
from tests.app.test_surviving import wait_until


def test_a_posted_spike_is_sent_and_an_address_that_refuses_it_is_reported(workspace, import_rows):
    messages = []

    class Hook(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            if self.path == "/open":
                messages.append(body["message"])
            self.send_response(200 if self.path == "/open" else 403)
            self.end_headers()

    def post(text, days_ago, count):
        at = int(time.time()) - days_ago * 86_400
        ids = (f"{days_ago}-{number}" for number in range(count))
        importing.feed(
            workspace, [Review(text, "A\x0bn", review_id=id, posted_at=at) for id in ids]
        )

    import_rows([{"content": "sản phẩm rất tốt"}])
    for days_ago in range(1, 60):
        post("sản phẩm rất tốt", days_ago, 10)
    command = [sys.executable, "-m", "langnghe.jobs.worker", "scoring"]
    with HTTPServer(("127.0.0.1", 0), Hook) as hook:
        threading.Thread(target=hook.serve_forever, args=[0.01], daemon=True).start()
        addresses = [f"json://127.0.0.1:{hook.server_port}/{path}" for path in ("shut", "open")]
        sending.set_addresses(workspace, addresses, "en")
        with subprocess.Popen(command, stdin=subprocess.PIPE):
            post("quá tệ, rất thất vọng", 0, 20)
            wait_until(lambda: sending.last_send_failed(workspace))
        sending.send_new_alerts(workspace)
        assert [message.count("A n: 20 negative") for message in messages] == [1]
        assert not sending.send(addresses, "A test")
        hook.shutdown()
