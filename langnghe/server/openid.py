"""Who has signed in through `st.login`, for the routes that run no script."""

import asyncio
import json
from importlib.util import find_spec

from starlette.requests import HTTPConnection
from streamlit.auth_util import get_secrets_auth_section

# Streamlit has no public way to read its cookie. Its release is pinned, and a test signs in.
from streamlit.web.server.starlette.starlette_server_config import USER_COOKIE_NAME
from streamlit.web.server.starlette.starlette_websocket import _get_signed_cookie_with_chunks

from langnghe.access import Access, openid_session
from sentiment_core import UserError

SIGN_OUT = "/auth/logout"
_NEEDED = ("redirect_uri", "cookie_secret", "client_id", "client_secret", "server_metadata_url")


def user_of(visit: HTTPConnection) -> dict[str, object]:
    claims = json.loads(_get_signed_cookie_with_chunks(visit.cookies, USER_COOKIE_NAME) or "{}")
    return dict(claims) if claims.get("is_logged_in") else {}


async def end_session(visit: HTTPConnection) -> None:
    """Streamlit only asks the browser to forget its cookie, so a copy would go on working."""
    session = openid_session(user_of(visit))
    await asyncio.to_thread(Access.change, lambda access: access.without_session(session))


def check_set_up() -> None:
    if not find_spec("authlib"):
        raise UserError('OpenID Connect needs an extra: pip install ".[oidc]"')
    if missing := [name for name in _NEEDED if not get_secrets_auth_section().get(name)]:
        raise UserError(
            "OpenID Connect needs {names} under [auth] in ~/.streamlit/secrets.toml.",
            names=", ".join(missing),
        )
