"""The HTTP API, on a real server."""

import json
import os
import re
import shlex
import time
from functools import partial
from pathlib import Path

import httpx
import pytest

from langnghe.access import Access
from tests.app.test_surviving import wait_until
from tests.browser.driving import server

COMMENT = {
    "id": "a1",
    "text": "giao hàng quá chậm",
    "brand": "Sao",
    "posted_at": "2024-03-14T23:30",
}
MANUAL = (Path(__file__).parents[2] / "docs/api.md").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    from langnghe.jobs.runner import JobRunner
    from langnghe.models import model_choice
    from langnghe.workspace import Workspace

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LANGNGHE_HOME", str(tmp_path_factory.mktemp("home")))
        with JobRunner(workspace := Workspace.open()) as runner:
            runner.finish(model_choice.switch(workspace, "compact").id)
        Access().with_token("tests", token := os.urandom(16).hex()).save()
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        with server() as address:
            patch.undo()
            with httpx.Client(base_url=f"{address}/api", headers=headers, timeout=90) as client:
                yield client


def test_it_classifies_as_the_command_line_does(api, cli):
    texts = ["sản phẩm đẹp quá", "quá thất vọng"]
    for options in ([], ["--explain"]):
        said = api.post("/v1/classify", json={"texts": texts, "explain": bool(options)}).json()
        assert said == json.loads(
            cli("predict", *texts, *options, "--model", "compact", "--json").stdout
        )


def test_comments_are_stored_once_however_often_they_are_sent(api):
    batch = {
        "comments": [COMMENT, COMMENT | {"id": 2}, {"id": "a1", "text": "rất tốt", "rating": 5}]
    }
    first, second = (api.post("/v1/comments", json=batch) for _ in range(2))
    assert (first.status_code, first.json()) == (
        202,
        dict.fromkeys(second.json(), 0) | {"added": 3, "undated": 1},
    )
    assert second.json() == {
        "added": 0,
        "duplicates": 3,
        "undated": 0,
        "edited": 0,
        "deleted": 0,
        "ratings": 0,
    }
    wait_until(
        lambda: api.get("/v1/summary", params={"brand": ["Sao", ""]}).json()["comments"] == 3
    )
    day = {"brand": "Sao", "since": "2024-03-14", "until": "2024-03-14"}
    summary = api.get("/v1/summary", params=day).json()
    assert (summary["negative"], summary["net_sentiment"]) == (2, -1)
    assert api.get("/v1/alerts", params={"brand": "Sao"}).json() == []


def test_an_edit_a_rating_and_a_kept_value_reach_the_summary(api):
    def post(**review):
        sent = {"comments": [{"id": "a", "brand": "Gió", "details": {"bản": "5.2"}} | review]}
        counts = api.post("/v1/comments", json=sent).json()
        return counts["added"], counts["edited"], counts["ratings"]

    def figures(**filters):
        found = api.get("/v1/summary", params={"brand": "Gió"} | filters).json()
        return found["comments"], found["ratings"], found["average_rating"]

    assert post(text="hàng rất tốt", rating=5) == (1, 0, 0)
    assert post(text="dùng ba ngày đã hỏng", rating=1) == (0, 1, 0)
    assert post(id="b", rating=4, details={}) == (0, 0, 1)
    wait_until(lambda: figures() == (1, 2, 2.5))
    assert figures(detail="bản=5.2") == (1, 1, 1)
    assert figures(**{"import": 999}) == (0, 0, None)


def outline(value):
    """Shares depend on the model, so only their type is compared."""
    if isinstance(value, dict):
        return {key: outline(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return list(map(outline, value))
    return float if isinstance(value, float) else value


def test_the_manuals_examples_get_the_answers_that_it_shows(api):
    examples = re.findall(r"```sh\n(curl .*?)```\s+```json\n(.*?)```", MANUAL, re.DOTALL)
    asked = set()
    for command, shown in examples:
        _, url, *rest = shlex.split(command.replace("\\\n", ""))
        options = list(zip(rest[::2], rest[1::2], strict=True))
        token = api.headers["Authorization"].removeprefix("Bearer ")
        headers = dict(v.replace("$TOKEN", token).split(": ") for k, v in options if k == "-H")
        url, body = url.replace("$API/", str(api.base_url)), dict(options).get("-d")
        request = partial(httpx.request, "POST" if body else "GET", url, headers=headers)
        expected, deadline = outline(json.loads(shown)), time.monotonic() + 60
        # Figures follow a post by a few seconds.
        while (answer := outline(request(content=body, timeout=90).json())) != expected:
            assert not body and time.monotonic() < deadline, f"{command} gave {answer}"
            time.sleep(0.1)
        asked.add(httpx.URL(url).path.removeprefix("/api"))
    assert asked == set(api.get("/openapi.json").json()["paths"])


def test_an_action_that_is_sent_twice_is_done_once(api):
    api.post("/v1/comments", json={"comments": [COMMENT | {"brand": "Gió"}]})
    queue = partial(api.get, "/v1/inbox", params={"brand": "Gió"})
    wait_until(lambda: queue().json()["total"])
    action = {"comments": [queue().json()["comments"][0]["id"]], "note": "đã gọi", "key": "k"}
    first, second = (api.post("/v1/inbox/actions", json=action).json() for _ in range(2))
    assert first == second
    assert [event["value"] for event in queue().json()["comments"][0]["history"]] == ["đã gọi"]


def test_the_manual_names_every_field(api):
    described = api.get("/openapi.json").json()
    shapes = [s for name, s in described["components"]["schemas"].items() if "Error" not in name]
    fields = {field for shape in shapes for field in shape.get("properties", [])}
    fields |= {each["name"] for each in described["paths"]["/v1/summary"]["get"]["parameters"]}
    assert {field for field in fields if not re.search(f'[`"]{field}[`"]', MANUAL)} == set()


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("classify", b"{", 422),
        ("classify", b"\xff\xfe\xfd", 400),
        ("classify", b"[" * 100_000, 400),
        ("classify", rb'{"texts": ["\ud83d"]}', 422),
        ("classify", rb'{"texts": ["a"], "\ud83d": 1}', 422),
        ("classify", b" " * 5_000_001, 413),
        ("classify", {"texts": []}, 422),
        ("classify", {"texts": [" "]}, 422),
        ("classify", {"texts": "tốt"}, 422),
        ("classify", {"texts": ["a" * 20_001]}, 422),
        ("classify", {"texts": ["a"] * 1001}, 422),
        ("classify", {"texts": ["a"] * 21, "explain": True}, 422),
        ("classify", {"texts": ["a"], "model": "/etc"}, 422),
        ("comments", {"comments": [{"text": "no id"}]}, 422),
        ("comments", {"comments": [{"id": "no text and no stars"}]}, 422),
        ("comments", {"comments": [COMMENT | {"rating": float("nan")}]}, 422),
        ("comments", {"comments": [COMMENT | {"rating": 9}]}, 422),
        ("comments", {"comments": [COMMENT | {"posted_at": "14/03/2025"}]}, 422),
        ("comments", {"comments": [COMMENT | {"posted_at": "0001-01-01T00:00"}]}, 422),
        ("inbox/actions", {"comments": [1]}, 422),
        ("inbox/actions", {"comments": [1], "note": "a" * 5_001}, 422),
        ("inbox/actions", {"comments": [2**70], "status": "done"}, 404),
        ("inbox/undo", {"action": 2**70}, 404),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_request_gets_a_short_4xx(api, path, body, status):
    response = api.post(
        f"/v1/{path}", content=body if isinstance(body, bytes) else json.dumps(body)
    )
    assert response.status_code == status
    assert 0 < len(response.text) < 500


@pytest.mark.parametrize("query", ["brnad=Sao", "since=2025-03-02&until=2025-03-01"])
def test_a_filter_that_is_misspelt_or_backwards_is_refused(api, query):
    assert api.get(f"/v1/summary?{query}").status_code == 422


def test_every_route_needs_a_token(api):
    described = api.get("/openapi.json").json()
    for path in [*described["paths"], "/openapi.json"]:
        assert api.get(path, headers={"Authorization": "Bearer wrong"}).status_code == 401


def test_a_token_is_kept_only_as_a_hash_and_can_be_revoked(cli, home):
    token = cli("token", "new", "shop").stdout.strip()
    assert Access.load().is_token(token)
    assert token not in (home / "access.json").read_text()
    cli("token", "revoke", "shop")
    assert not Access.load().is_token(token)
