"""Signing in through OpenID Connect, and signing out. A password is asked for by the gate."""

import streamlit as st

from langnghe.access import Access, is_verified, openid_session
from langnghe.language.wording import _
from langnghe.server.password import SIGN_OUT
from langnghe.ui import plain


def require() -> None:
    """Ends the script for a visitor who may not see the workspace."""
    access = Access.load()
    if not access.allowed or (st.user.get("is_logged_in") and access.allows(dict(st.user))):
        return
    st.title("Lắng Nghe", anchor=False)
    user: dict[str, object] = dict(st.user)
    if user.get("is_logged_in") and openid_session(user) not in access.signed_out:
        address = user.get("email")
        problem = _("{address} is not on this dashboard's list.", address=address)
        if not is_verified(user):
            problem = _(
                "The sign-in provider has not verified {address}. Verify it there, or ask this "
                "dashboard's administrator.",
                address=address,
            )
        plain.notice(problem, "error")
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
