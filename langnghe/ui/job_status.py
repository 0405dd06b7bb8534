"""Running and failed jobs, shown at the top of every page."""

from functools import partial

import streamlit as st

from db import jobs, stored_errors
from db.analysis import scores
from db.engines.database import Connection
from langnghe.ingest.importing import FEED
from langnghe.jobs import ending
from langnghe.language.wording import _, duration, explain_error, number
from langnghe.models import model_choice
from langnghe.ui import layout, plain, visit
from langnghe.workspace import Workspace

_BRIEF_SECONDS, _SLOW_AFTER_SECONDS = 10, 180


def draw(workspace: Workspace) -> None:
    with workspace.db.read() as connection:
        failed = jobs.in_state(connection, "failed")
        running = _worth_showing(connection)
        shown = scores.shown_model(connection)
    _announce_model(shown and shown.name)
    if workspace.is_short_of_space():
        st.error(_("The disk is full, so nothing can be imported or scored. Free some space."))
    for job in failed:
        _failure(workspace, job)
    if running:
        # Whoever sees a job before it begins has asked for it. A whole team must not poll as fast.
        own = st.session_state.setdefault("own_jobs", set())
        own.update(job.id for job in running if job.stage in (None, "load"))
        known = [job.id for job in running]
        st.fragment(_follow, run_every=0.5 if own.intersection(known) else 5)(workspace, known)


def _announce_model(name: str | None) -> None:
    """Nobody asked for this change, unlike the others."""
    before, st.session_state.shown_model = st.session_state.get("shown_model"), name
    if (before, name) == (model_choice.FALLBACK, model_choice.DEFAULT):
        st.toast(
            _("PhoBERT has scored every comment, and the figures now come from it."),
            duration="long",
        )


def _worth_showing(connection: Connection) -> list[jobs.Job]:
    """A live feed's many short jobs would make the page flicker."""
    running = jobs.in_state(connection, "open")
    return [job for job in running if job.title != FEED or (job.seconds_left or 0) > _BRIEF_SECONDS]


def _failure(workspace: Workspace, job: jobs.Job) -> None:
    with layout.row():
        outcome = _("{name} did not finish.", name=job.title or _("Scoring"))
        cause = explain_error(stored_errors.error_from(job.error or {}))
        kept = _("Its rows are kept, but are not all in the figures yet.") if job.is_stored else ""
        plain.notice(f"{outcome} {cause} {kept}", "error")
        if job.is_stored and st.button(_("Finish the import"), key=f"resume-{job.id}"):
            model_choice.catch_up(workspace)
            ending.dismiss(workspace, job.id)
            st.rerun()
        if st.button(_("Dismiss"), key=f"dismiss-{job.id}"):
            ending.dismiss(workspace, job.id)
            st.rerun()


def _follow(workspace: Workspace, known: list[int]) -> None:
    with workspace.db.read() as connection:
        running = _worth_showing(connection)
    if [job.id for job in running] != known:
        st.rerun()
    for job in running:
        with st.container(border=True):
            with layout.row():
                plain.heading(job.title or _("Scoring"))
                if st.button(_("Cancel"), key=f"cancel-{job.id}", disabled=job.cancel):
                    ending.cancel(workspace, job.id)
            st.progress(min(job.done / job.total, 1.0) if job.total else 0.0, _describe(job))
            is_change = job.kind in ("default", "score") and not (job.import_id or job.is_complete)
            if is_change and job.model == model_choice.DEFAULT:
                st.caption(
                    _("The figures change over to PhoBERT once it has scored every comment.")
                )
            if job.stage == "score" and (job.seconds_left or 0) > _SLOW_AFTER_SECONDS:
                _offer_hybrid(workspace, job)


def _describe(job: jobs.Job) -> str:
    if job.cancel:
        return _("Cancelling…")
    counts = {"done": job.done, "total": job.total}
    megabytes = {name: number(count / 1e6) for name, count in counts.items()}
    doing = {
        "load": _("Loading the model…"),
        "install": _("Installing PyTorch, which this needs, once…"),
        "download": _("Downloading the model, once: {done} of {total} MB", **megabytes),
        "convert": _("Preparing the model for this computer, once…"),
        "wait": _("Waiting for the import to finish…"),
        "store": _("Reading: {done} of about {total} rows", **counts),
        "score": _("Scoring: {done} of {total} different comments", **counts),
        "topics": _("Finding topics: {done} of {total} different comments", **counts),
        "issues": _("Grouping complaints: {done} of {total} different comments", **counts),
        "train": _("Training: step {done} of at most {total}", **counts),
        "measure": _("Measuring: {done} of {total} comments", **counts),
        "count": _("Counting: {done} of {total} comments", **counts),
        jobs.FINISHING: _("Finishing…"),
    }.get(job.stage or "", _("Waiting to start…"))
    if job.seconds_left is None:
        return doing
    return doing + " · " + _("about {time} left", time=duration(job.seconds_left))


def _offer_hybrid(workspace: Workspace, job: jobs.Job) -> None:
    work_out = partial(model_choice.hybrid_time_share, workspace, job)
    share = visit.once(f"hybrid-share-{job.id}", job.model, work_out)
    if share is None or job.seconds_left is None:
        return
    whole = job.seconds_left * job.total / max(job.total - job.done, 1)
    if whole * share >= job.seconds_left:
        return
    with layout.row():
        st.markdown(
            _(
                "PhoBERT needs about {slow} more. Hybrid, which asks PhoBERT only about the "
                "hard comments, would need about {fast}.",
                slow=duration(job.seconds_left),
                fast=duration(whole * share),
            )
        )
        if st.button(_("Switch to hybrid"), key=f"hybrid-{job.id}", type="primary"):
            model_choice.switch(workspace, "hybrid")
            st.rerun()
