"""Decides every request, before Streamlit or the API sees it."""

import re
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from langnghe.access import Access, is_loopback
from langnghe.server import openid, password

API_ROOT = "/api"
# What a browser needs to reach `st.login`: the empty page, its scripts and its socket.
_BEFORE_OPENID = re.compile(
    r"/[\w-]*|/static/[\w./-]+|/auth/log(in|out)|/favicon\.\w+|/_stcore/(stream|health|host-config)"
)


class Gate:
    def __init__(self, app: ASGIApp) -> None:
        self._app, self._desk = app, password.PasswordDesk()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        visit, access = HTTPConnection(scope), Access.load()
        was_admitted = _admits(visit, access)

        async def listen() -> Message:
            """A socket stays open for days, so each message is let in anew."""
            message = await receive()
            if was_admitted and not _admits(visit, Access.load()):
                await send({"type": "websocket.close"})
                return {"type": "websocket.disconnect", "code": 1008}
            return message

        async def answer(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)["X-Frame-Options"] = "SAMEORIGIN"
            await send(message)

        refusal = await self._refusal(visit, access, was_admitted, receive)
        if scope["type"] == "http":
            return await (refusal or self._app)(scope, receive, answer)
        if refusal:
            return await send({"type": "websocket.close"})
        return await self._app(scope, listen, send)

    async def _refusal(
        self, visit: HTTPConnection, access: Access, is_admitted: bool, receive: Receive
    ) -> Response | None:
        path = visit.scope["path"]
        # First, as Streamlit's own origin check would ask a web service for this machine's address.
        if _is_from_another_site(visit):
            return PlainTextResponse("Lắng Nghe answers only its own pages.", 403)
        if not access.is_shared and not is_admitted:
            return PlainTextResponse(
                "Without sign-in, Lắng Nghe answers only its own computer.", 403
            )
        if path.startswith(f"{API_ROOT}/"):
            scheme, _, token = visit.headers.get("authorization", "").partition(" ")
            if scheme.lower() == "bearer" and access.is_token(token.strip()):
                return None
            detail = "Send `Authorization: Bearer TOKEN`, with a token from `langnghe token new`."
            return JSONResponse({"detail": detail}, 401, {"WWW-Authenticate": "Bearer"})
        if access.password_hash and visit.scope["type"] == "http":
            return await self._desk.receive(Request(visit.scope, receive), access, is_admitted)
        if access.allowed and is_admitted and path == openid.SIGN_OUT:
            await openid.end_session(visit)
        if is_admitted or (access.allowed and _BEFORE_OPENID.fullmatch(path) and ".." not in path):
            return None
        return PlainTextResponse("Sign in first.", 401)


def _admits(visit: HTTPConnection, access: Access) -> bool:
    if access.allowed:
        return access.allows(openid.user_of(visit))
    if access.password_hash:
        return password.session_of(visit, access) is not None
    return _is_local(visit)


def _is_from_another_site(visit: HTTPConnection) -> bool:
    """A link from elsewhere may open a page, and do nothing more."""
    headers, host = visit.headers, visit.headers.get("host", "")
    if headers.get("origin") not in (None, f"http://{host}", f"https://{host}"):
        return True
    is_link = headers.get("sec-fetch-dest") == "document" and visit.scope.get("method") == "GET"
    return headers.get("sec-fetch-site") in ("cross-site", "same-site") and not is_link


def _is_local(visit: HTTPConnection) -> bool:
    """Not through a proxy, nor by a name that someone has pointed at 127.0.0.1."""
    try:
        named = urlsplit(f"//{visit.headers.get('host', '')}").hostname
    except ValueError:
        return False
    is_proxied = {"forwarded", "x-forwarded-for", "x-real-ip"}.intersection(visit.headers)
    return not is_proxied and is_loopback(named) and is_loopback(visit.client and visit.client.host)
