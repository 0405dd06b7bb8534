"""A training's loss and F1."""

from typing import Any

import altair as alt
import pandas as pd
import streamlit as st

from db import jobs
from langnghe.language import sentiments
from langnghe.language.wording import _
from langnghe.workspace import Workspace


def draw(curves: dict[str, Any]) -> None:
    titles = {"loss": _("Training loss"), "f1": _("Validation macro F1")}
    for column, (name, title) in zip(st.columns(2), titles.items(), strict=True):
        column.caption(title)
        line = alt.MarkDef("line", point=name == "f1", color=sentiments.ACCENT)
        chart = alt.Chart(pd.DataFrame(curves[name], columns=["step", "value"]), mark=line).encode(
            x=alt.X("step:Q", title=_("Step"), axis=alt.Axis(tickMinStep=1)),
            y=alt.Y("value:Q", title=None, scale=alt.Scale(zero=name == "loss")),
            tooltip=alt.Tooltip("value:Q", format=".3f", title=title),
        )
        column.altair_chart(chart, height=200)


@st.fragment(run_every=1.5)
def follow(workspace: Workspace, job_id: int) -> None:
    with workspace.db.read() as connection:
        job = jobs.get(connection, job_id)
    if job and job.request and "curves" in job.request:
        draw(job.request["curves"])
    else:
        st.caption(_("The curves appear with the first step."))
