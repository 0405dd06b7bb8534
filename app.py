"""The dashboard's entry: `streamlit run app.py`."""

import sys
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.middleware import Middleware
from starlette.routing import Mount
from starlette.types import Receive, Scope, Send

from langnghe import access
from langnghe.cli import serving
from langnghe.jobs import supervising
from langnghe.server import openid
from langnghe.server.clicks import ClicksInTurn
from langnghe.server.gate import API_ROOT, Gate
from langnghe.ui import cached, frame
from sentiment_core import UserError


def main() -> None:
    """Streamlit looks for `pages/` beside the file that defines this."""
    frame.draw()


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    supervising.keep_running()
    threading.Thread(target=cached.warm_up, daemon=True).start()
    serving.announce()
    yield


async def api(scope: Scope, receive: Receive, send: Send) -> None:
    from langnghe.server import api  # On first use, which on a laptop is never.

    await api.api(scope, receive, send)


try:
    access.check_address(st.get_option("server.address"))
    if access.Access.load().allowed:
        openid.check_set_up()
except UserError as refusal:
    sys.exit(f"Error: {refusal}")

# With a plain script, a deep link into pages/ would skip this file after a restart.
app = st.App(
    main,
    lifespan=lifespan,
    routes=[Mount(API_ROOT, api)],
    middleware=[Middleware(Gate), Middleware(ClicksInTurn)],
    on_script_error=frame.show_fault,
)
