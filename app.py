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
from langnghe.jobs import worker
from langnghe.language.wording import _
from langnghe.server import openid
from langnghe.server.gate import API_ROOT, Gate
from langnghe.ui import cached, frame
from sentiment_core import UserError


def main() -> None:
    frame.set_up()
    filtered = [
        st.Page("pages/overview.py", title=_("Overview")),
        st.Page("pages/why.py", title=_("Why it moved")),
        st.Page("pages/comments.py", title=_("Comments")),
        st.Page("pages/compare.py", title=_("Compare")),
        st.Page("pages/ask.py", title=_("Ask")),
    ]
    pages = {
        "": [
            *filtered,
            st.Page("pages/try_comment.py", title=_("Try a comment"), url_path="try"),
            st.Page("pages/import_files.py", title=_("Import"), url_path="import"),
        ],
        _("Set-up"): [
            st.Page("pages/own_topics.py", title=_("Your topics"), url_path="topics"),
            st.Page("pages/names.py", title=_("Names"), url_path="products"),
            st.Page("pages/models.py", title=_("Models")),
            st.Page("pages/settings.py", title=_("Settings")),
        ],
    }
    page = st.navigation(pages, position="top")
    frame.draw(page, has_filters=page in filtered)


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    worker.keep_running()
    threading.Thread(target=cached.warm_up, daemon=True).start()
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
    middleware=[Middleware(Gate)],
    on_script_error=frame.show_fault,
)
