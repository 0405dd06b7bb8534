"""Keeps the dashboard, which has no sign-in, to this computer and to its own pages."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from sentiment_core import UserError


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


def require_loopback(host: str) -> None:
    if not is_loopback(host):
        raise UserError(
            "The dashboard has no sign-in, so it listens only on this computer, not on {host}. "
            "Use 127.0.0.1.",
            host=host,
        )


class LocalOnly:
    """Refuses other machines, other host names and other sites' pages.

    It answers before Streamlit's own origin check, which would ask a web service for this
    machine's public address.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or _is_local(scope):
            await self._app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            refusal = PlainTextResponse("Lắng Nghe answers only on its own computer.", 403)
            await refusal(scope, receive, send)


def _is_local(scope: Scope) -> bool:
    headers = Headers(scope=scope)
    host = headers.get("host", "")
    try:
        named = urlsplit(f"//{host}").hostname
    except ValueError:
        return False
    own_page = headers.get("origin") in (None, f"http://{host}", f"https://{host}")
    return own_page and is_loopback(named) and is_loopback((scope.get("client") or [None])[0])
