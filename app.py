"""The dashboard's entry: `streamlit run app.py`."""

import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.middleware import Middleware

from langnghe.jobs import worker
from langnghe.loopback import LocalOnly
from langnghe.ui import frame, shared
from langnghe.ui.wording import _


def main() -> None:
    frame.set_up()
    page = st.navigation(
        [
            st.Page("pages/overview.py", title=_("Overview"), icon=":material/monitoring:"),
            st.Page("pages/comments.py", title=_("Comments"), icon=":material/forum:"),
            st.Page(
                "pages/try_comment.py",
                title=_("Try a comment"),
                icon=":material/edit_note:",
                url_path="try",
            ),
            st.Page(
                "pages/import_files.py",
                title=_("Import"),
                icon=":material/upload_file:",
                url_path="import",
            ),
            st.Page("pages/models.py", title=_("Models"), icon=":material/neurology:"),
            st.Page("pages/settings.py", title=_("Settings"), icon=":material/settings:"),
        ]
    )
    frame.draw(page)


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    worker.keep_running()
    threading.Thread(target=shared.warm_up, daemon=True).start()
    yield


# With a plain script, a deep link into pages/ would skip this file after a restart.
app = st.App(
    main, lifespan=lifespan, middleware=[Middleware(LocalOnly)], on_script_error=frame.show_fault
)
