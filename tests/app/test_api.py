"""The HTTP API, on a real server."""

import json
import os

import httpx
import pytest

from langnghe.server.access import Access
from tests.app.test_surviving import wait_until
from tests.browser.driving import server

COMMENT = {
    "id": "a1",
    "text": "giao hàng quá chậm",
    "brand": "Sao",
    "posted_at": "2025-03-14T23:30",
}


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    from langnghe import model_choice
    from langnghe.jobs.runner import Runner
    from langnghe.workspace import Workspace

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LANGNGHE_HOME", str(tmp_path_factory.mktemp("home")))
        with Runner(workspace := Workspace.open()) as runner:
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
    assert (first.status_code, first.json()) == (202, {"added": 3, "duplicates": 0, "undated": 1})
    assert second.json() == {"added": 0, "duplicates": 3, "undated": 0}
    wait_until(lambda: api.get("/v1/summary").json()["comments"] == 3)
    day = {"brand": "Sao", "since": "2025-03-14", "until": "2025-03-14"}
    summary = api.get("/v1/summary", params=day).json()
    assert (summary["negative"], summary["net_sentiment"]) == (2, -1)
    assert api.get("/v1/alerts").json() == []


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
        ("comments", {"comments": [COMMENT | {"rating": float("nan")}]}, 422),
        ("comments", {"comments": [COMMENT | {"rating": 9}]}, 422),
        ("comments", {"comments": [COMMENT | {"posted_at": "14/03/2025"}]}, 422),
        ("comments", {"comments": [COMMENT | {"posted_at": "0001-01-01T00:00"}]}, 422),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_request_gets_a_short_4xx(api, path, body, status):
    response = api.post(
        f"/v1/{path}", content=body if isinstance(body, bytes) else json.dumps(body)
    )
    assert response.status_code == status
    assert 0 < len(response.text) < 500


def test_it_describes_itself_and_needs_its_token(api):
    described = api.get("/openapi.json").json()
    assert set(described["paths"]) == {"/v1/classify", "/v1/comments", "/v1/summary", "/v1/alerts"}
    assert api.get("/v1/summary", params={"brnad": "Sao"}).status_code == 422
    for path in [*described["paths"], "/openapi.json"]:
        assert api.get(path, headers={"Authorization": "Bearer wrong"}).status_code == 401


def test_a_token_is_kept_only_as_a_hash_and_can_be_revoked(cli, home):
    token = cli("token", "new", "shop").stdout.strip()
    assert Access.load().is_token(token)
    assert token not in (home / "access.json").read_text()
    cli("token", "revoke", "shop")
    assert not Access.load().is_token(token)
