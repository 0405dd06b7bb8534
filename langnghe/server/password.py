"""Signing in with the shared password."""

import asyncio
import re
import secrets
import time
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import parse_qs, quote

from itsdangerous import BadData, TimestampSigner
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from langnghe.access import Access
from langnghe.language.wording import _, speaking

SIGN_IN, SIGN_OUT = "/sign-in", "/sign-out"
_COOKIE_SECONDS = 14 * 86_400
_FREE_TRIES, _LONGEST_WAIT_SECONDS, _MOST_FORM_BYTES = 5, 900, 16_384
_PAGE = Template(Path(__file__).with_suffix(".html").read_text(encoding="utf-8"))
# One slash and no second, or the browser would take it for another site.
_OWN_PATH = re.compile(r"/(?![/\\])[!-~]*")


class PasswordDesk:
    def __init__(self) -> None:
        self._failures: dict[str, tuple[int, float]] = {}
        # One guess at a time, from however many addresses, and each costs a slow hash.
        self._turn = asyncio.Lock()

    async def receive(self, request: Request, access: Access, is_admitted: bool) -> Response | None:
        """None lets the request through."""
        path = request.scope["path"]
        if path == SIGN_IN and request.method == "POST":
            return await self._sign_in(request, access)
        if path in (SIGN_IN, SIGN_OUT):
            response = RedirectResponse("/", 303)
            if path == SIGN_OUT:
                if session := session_of(request, access):
                    await asyncio.to_thread(Access.change, lambda now: now.without_session(session))
                response.delete_cookie(_cookie_name(access))
            return response
        if is_admitted:
            return None
        query = request.scope["query_string"].decode("latin-1")
        return _page(request, f"{quote(path)}?{query}" if query else quote(path))

    async def _sign_in(self, request: Request, access: Access) -> Response:
        body = b""
        async for part in request.stream():
            if len(body := body + part) > _MOST_FORM_BYTES:
                return Response(status_code=413)
        form = {name: values[0] for name, values in parse_qs(body.decode("latin-1")).items()}
        wanted = form["next"] if _OWN_PATH.fullmatch(form.get("next", "")) else "/"
        client = request.client.host if request.client else ""
        async with self._turn:
            now = time.monotonic()
            # After a quiet day an address starts afresh, which also bounds this record.
            self._failures = {c: f for c, f in self._failures.items() if f[1] > now - 86_400}
            failures, not_before = self._failures.get(client, (0, now))
            if now < not_before:
                return _page(request, wanted, wait=round(not_before - now) + 1)
            if not await asyncio.to_thread(access.is_password, form.get("password", "")):
                over = failures + 1 - _FREE_TRIES
                wait = min(10 * 2**over, _LONGEST_WAIT_SECONDS) if over >= 0 else 0
                self._failures[client] = failures + 1, now + wait
                return _page(request, wanted, is_wrong=True)
            self._failures.pop(client, None)
        response = RedirectResponse(wanted, 303)
        origin = request.headers.get("origin", "")  # Behind a proxy, the scheme may not tell.
        is_https = request.url.scheme == "https" or origin.startswith("https:")
        signed = TimestampSigner(access.cookie_key).sign(secrets.token_hex(16)).decode()
        response.set_cookie(
            _cookie_name(access), signed, _COOKIE_SECONDS, secure=is_https, httponly=True
        )
        return response


def session_of(visit: HTTPConnection, access: Access) -> str | None:
    """None unless the visitor is signed in."""
    cookie = visit.cookies.get(_cookie_name(access), "")
    try:
        session = TimestampSigner(access.cookie_key).unsign(cookie, _COOKIE_SECONDS).decode()
    except BadData:
        return None
    return None if session in access.signed_out else session


def _cookie_name(access: Access) -> str:
    """Cookies ignore ports, and two workspaces on one host must not sign each other out."""
    return f"langnghe_{access.salt[:6]}"


def _page(request: Request, wanted: str, is_wrong: bool = False, wait: int = 0) -> Response:
    language = "vi" if request.headers.get("accept-language", "vi").startswith("vi") else "en"
    with speaking(language):
        problem = _("That is not the password.") if is_wrong else ""
        if wait:
            problem = _("Too many tries. Wait {seconds} seconds.", seconds=wait)
        words = {"label": _("The team's password"), "button": _("Sign in"), "problem": problem}
    page = _PAGE.substitute(words, language=language, action=SIGN_IN, next=escape(wanted))
    return HTMLResponse(page, 429 if wait else 401, {"Cache-Control": "no-store"})
