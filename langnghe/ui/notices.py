"""Standing notices, and what a page says while the workspace is empty."""

import streamlit as st

from db import jobs
from db.analysis import figures
from langnghe import demo
from langnghe.language.wording import _, explain_error
from langnghe.models import model_choice
from langnghe.ui import address, layout, news, plain
from langnghe.workspace import Workspace
from sentiment_core.models import pytorch


def welcome_if_empty(workspace: Workspace) -> None:
    """Ends the page if there are no comments to show."""
    with workspace.db.read() as connection:
        if figures.any_comments(connection):
            return
        is_busy = any(job.import_id for job in jobs.in_state(connection, "open"))
    news.follow()
    if is_busy:
        st.caption(_("The figures will appear here. You can close this tab; the work goes on."))
        st.stop()
    st.header(_("What are your customers saying?"), anchor=False)
    st.write(
        _(
            "Bring a spreadsheet of reviews, and see whether things are getting better or worse, "
            "what exactly is wrong, and who needs a reply. "
            "Your data stays on this computer."
        )
    )
    with st.container(horizontal=True):
        if st.button(_("Import a file"), type="primary", icon=":material/upload_file:"):
            st.switch_page("pages/import_files.py", query_params=address.held())
        if st.button(_("Load demo data"), icon=":material/science:"):
            demo.load_demo(workspace)
            st.rerun()
    st.caption(_("The demo is three months of made-up reviews of a made-up drinks brand."))
    st.stop()


def demo_notice(workspace: Workspace) -> None:
    with workspace.db.read() as connection:
        is_on_show = figures.any_comments(connection)
    if is_on_show and demo.demo_imports(workspace):
        with layout.row():
            plain.notice(_("These are made-up demo reviews. They go when you import your own."))
            st.button(_("Remove demo data"), on_click=demo.remove_demo, args=[workspace])


def fallback_notice(workspace: Workspace) -> None:
    if reason := model_choice.gpu_failure(workspace):
        words = _(
            "The graphics card could not be used ({reason}), so scoring is slower.", reason=reason
        )
        with st.sidebar:
            plain.notice(words, "warning")
    if (cause := model_choice.fallback_cause(workspace)) and pytorch.unsupported():
        st.sidebar.caption(explain_error(cause))
    elif cause:
        with st.sidebar.container(border=True):
            st.markdown(
                _("PhoBERT could not be downloaded, so the built-in compact model is in use.")
            )
            with st.expander(_("Why"), type="compact"):
                st.text(explain_error(cause))
            if st.button(_("Try PhoBERT again"), width="stretch"):
                model_choice.switch(workspace, model_choice.DEFAULT)
                st.rerun()
