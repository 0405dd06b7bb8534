"""Signing in through OpenID Connect, and signing out. A password is asked for by the gate."""

import streamlit as st

from langnghe.access import Access
from langnghe.language.wording import _
from langnghe.server.password import SIGN_OUT
from langnghe.ui import plain


def require() -> None:
    """Ends the script for a visitor who may not see the workspace."""
    access = Access.load()
    if not access.allowed or (st.user.get("is_logged_in") and access.allows(dict(st.user))):
        return
    st.title("Lắng Nghe", anchor=False)
    if st.user.get("is_logged_in"):
        address = st.user.get("email")
        plain.notice(_("{address} is not on this dashboard's list.", address=address), "error")
        st.button(_("Sign out"), on_click=st.logout)
    else:
        st.button(_("Sign in"), type="primary", on_click=st.login)
    st.stop()


def offer_sign_out() -> None:
    access = Access.load()
    if access.allowed:
        st.sidebar.button(_("Sign out"), type="tertiary", on_click=st.logout)
    elif access.password_hash:
        st.sidebar.html(f'<div class="ln-facts"><a href="{SIGN_OUT}">{_("Sign out")}</a></div>')
