"""Signing in, and an open page that follows a live feed."""

import json
import os
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlencode, urlsplit

import httpx
import pytest
from playwright.sync_api import expect

from langnghe.access import Access
from langnghe.models import registry
from sentiment_core import UserError
from tests.browser.driving import button, expect_none, free_port, metric, new_page, server

ROWS = [{"content": "sản phẩm rất tốt"}, {"content": "quá thất vọng"}]
PASSWORD = "một mật khẩu dài"


def test_a_deep_link_asks_for_the_password_and_a_visitor_gets_no_server_settings(
    import_rows, workspace, visit, tmp_path
):
    import_rows(ROWS)
    Access().with_password(PASSWORD).save()
    page = visit("settings")
    for typed in ("wrong", PASSWORD):
        page.get_by_label("The team's password").fill(typed)
        button(page, "Sign in").click()
    expect(page.get_by_text("Days begin and end in this zone")).to_be_visible()
    expect_none(page.locator("input[type=file], input[type=password]"))
    registry.check_visitor_may_name(workspace, "compact")
    with pytest.raises(UserError, match="administrator"):
        registry.check_visitor_may_name(workspace, str(tmp_path))
    page.get_by_role("link", name="Sign out").click()
    expect(page.get_by_label("The team's password")).to_be_visible()


def test_an_open_overview_picks_up_comments_from_the_api(import_rows, address, visit):
    import_rows(ROWS)
    Access().with_token("shop", "a token").save()
    page = visit()
    expect(metric(page, "Comments")).to_have_text("2")
    body, headers = (
        {"comments": [{"id": 1, "text": "hộp bị móp"}]},
        {"Authorization": "Bearer a token"},
    )
    httpx.post(
        f"{address}/api/v1/comments", json=body, headers=headers, timeout=60
    ).raise_for_status()
    expect(metric(page, "Comments")).to_have_text("3")


@pytest.fixture
def provider():
    """An OpenID provider of our own, which signs in `provider.email` without asking."""
    from joserfc import jwk, jwt

    key, asked = jwk.RSAKey.generate_key(auto_kid=True), {}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            url = urlsplit(self.path)
            if url.path == "/authorize":
                asked.update(parse_qsl(url.query))
                query = urlencode({"code": "code", "state": asked["state"]})
                self.answer({}, 302, Location=f"{asked['redirect_uri']}?{query}")
            elif url.path == "/keys":
                self.answer({"keys": [key.as_dict(private=False)]})
            else:
                ends = {
                    "authorization_endpoint": "authorize",
                    "token_endpoint": "token",
                    "jwks_uri": "keys",
                }
                self.answer(
                    {"issuer": own.url} | {name: f"{own.url}/{end}" for name, end in ends.items()}
                )

        def do_POST(self):
            now = int(time.time())
            claims = {"iss": own.url, "aud": "app", "sub": "1", "iat": now, "exp": now + 600}
            claims |= {"nonce": asked["nonce"], "email": own.email} | own.more
            signed = jwt.encode({"alg": "RS256", "kid": key.kid}, claims, key)
            self.answer({"access_token": "unused", "token_type": "Bearer", "id_token": signed})

        def answer(self, body, status=200, **headers):
            self.send_response(status)
            for header in {"Content-Type": "application/json", **headers}.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as own:
        own.url = f"http://127.0.0.1:{own.server_port}"
        Thread(target=own.serve_forever, daemon=True).start()
        yield own
        own.shutdown()


def test_openid_lets_in_only_the_listed_addresses(browser, provider, import_rows, cli, tmp_path):
    import_rows(ROWS)
    cli("sign-in", "oidc", "lan@shop.test")
    port = free_port()
    assert "redirect_uri" in cli("serve", "--port", port, fails=True).stderr
    auth = {
        "redirect_uri": f"http://127.0.0.1:{port}/oauth2callback",
        "cookie_secret": os.urandom(32).hex(),
        "client_id": "app",
        "client_secret": "secret",
        "server_metadata_url": f"{provider.url}/metadata",
    }
    (tmp_path / ".streamlit").mkdir()
    lines = (f'{name} = "{value}"' for name, value in auth.items())
    (tmp_path / ".streamlit/secrets.toml").write_text("\n".join(["[auth]", *lines]))

    with server(port=port, cwd=tmp_path) as address:

        def sign_in(email, is_verified=True):
            provider.email, page = email, new_page(browser, locale="en-US")
            provider.more = {"email_verified": True} if is_verified else {}
            page.goto(f"{address}/comments")
            button(page, "Sign in").click()
            return page

        stranger = sign_in("other@shop.test")
        expect(
            stranger.get_by_text("other@shop.test is not on this dashboard's list.")
        ).to_be_visible()
        unverified = sign_in("lan@shop.test", is_verified=False)
        expect(unverified.get_by_text("has not verified lan@shop.test")).to_be_visible()
        elsewhere = sign_in("lan@shop.test")
        expect(button(elsewhere, "Sign out")).to_be_visible()
        page = sign_in("lan@shop.test")
        expect(button(page, "Sign out")).to_be_visible()
        page.get_by_role("link", name="Comments", exact=True).click()
        expect(page.locator(".ln-tag")).to_have_text("lan@shop.test")
        button(page, "Export").click()
        with page.expect_download() as download:
            button(page, "CSV").click()
        url = download.value.url
        assert "quá thất vọng" in download.value.path().read_text(encoding="utf-8")
        assert stranger.request.get(url).status == httpx.get(url).status_code == 401

        cookies = page.context.cookies()
        page.keyboard.press("Escape")
        with page.expect_event("load"):  # "Sign in" shows for a moment before the redirect.
            button(page, "Sign out").click()
        expect(button(page, "Sign in")).to_be_visible()
        page.context.add_cookies(cookies)
        page.reload()
        expect(button(page, "Sign in")).to_be_visible()
        metrics = f"{address}/_stcore/metrics"
        assert [each.request.get(metrics).status for each in (page, elsewhere)] == [401, 200]
        for each in (stranger, unverified, elsewhere, page):
            each.close()
