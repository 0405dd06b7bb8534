"""A new model beside the current one, and the choice between them."""

import pandas as pd
import streamlit as st

from langnghe.language import sentiments
from langnghe.language.wording import NO_FIGURE, _, number, percent
from langnghe.models import model_choice
from langnghe.models import trial as trials
from langnghe.models.trial import Trial
from langnghe.ui import plain
from langnghe.workspace import Workspace
from sentiment_core import LABELS
from sentiment_core.models import catalog
from sentiment_core.training.comparison import Side


def draw(workspace: Workspace) -> None:
    trial = trials.latest(workspace)
    if not trial or trial.labelled.current.model != model_choice.current_name(workspace):
        return
    name = trial.labelled.candidate.model
    with st.container(border=True):
        plain.finding(_headline(trial), _evidence(trial))
        with st.container(horizontal=True):
            is_better = trial.verdict == "better"
            if st.button(_("Use the new model"), type="primary" if is_better else "secondary"):
                model_choice.switch(workspace, name)
                trials.dismiss(workspace)
                st.rerun()
            st.button(_("Keep the current model"), on_click=trials.dismiss, args=[workspace])
        with st.expander(_("Comments whose label would change"), trial.verdict == "mixed"):
            _changes(trial)
        with st.expander(_("Advanced: the figures")):
            _figures(trial)


def _headline(trial: Trial) -> str:
    return {
        "better": _("The new model is better."),
        "mixed": _("The new model is better on your labels, but check what else it changes."),
        "unclear": _("There is no clear difference."),
        "worse": _("The new model is worse. Keep the current one."),
    }[trial.verdict]


def _evidence(trial: Trial) -> list[str]:
    labelled, stars = trial.labelled, trial.by_stars
    sentences = [
        _(
            "On {count} labelled comments that it did not learn from, {new} is right about "
            "{after}, against {before} for {current}.",
            count=labelled.current.figures.comments,
            new=labelled.candidate.model,
            after=percent(labelled.candidate.figures.accuracy),
            current=labelled.current.model,
            before=percent(labelled.current.figures.accuracy),
        ),
        _("On these labels, chance could explain the difference.")
        if labelled.difference.verdict == "unclear"
        else _("That is more than chance."),
    ]
    if lost := trial.collapse:
        counts = {"label": sentiments.name_of(lost.label), "old": lost.before, "new": lost.after}
        warning = _(
            "It loses most of one label: in a sample of your comments, “{label}” falls from "
            "{old} to {new}.",
            **counts,
        )
        sentences.insert(0, warning)
    if trial.others:
        share = percent(trial.others_changed / trial.others)
        sentences.append(_("About {share} of your other comments would change label.", share=share))
    if stars.verdict == "better":
        sentences.append(_("There it agrees with the stars more often."))
    elif stars.verdict == "worse":
        sentences.append(_("There it agrees with the stars less often."))
    return sentences


def _changes(trial: Trial) -> None:
    if not trial.changes:
        st.caption(_("There are none to show."))
        return
    rows = [
        [text, *(sentiments.name_of(label) if label else "" for label in labels)]
        for text, *labels in trial.changes
    ]
    titles = [_("Comment"), _("Now"), _("New model"), _("Labelled as")]
    plain.table(titles, rows)


def _figures(trial: Trial) -> None:
    from langnghe.ui.teaching import curves  # It brings the chart library.

    labelled, difference = trial.labelled, trial.labelled.difference
    sides = {_("Current model"): labelled.current, _("New model"): labelled.candidate}
    st.table(pd.DataFrame({title: _measures(side) for title, side in sides.items()}))
    st.caption(
        _(
            "It fixes {fixed} and breaks {broken}. McNemar's exact test gives p = {p}.",
            fixed=difference.fixed,
            broken=difference.broken,
            p=number(difference.p_value, "0.000"),
        )
    )
    names = {label: sentiments.name_of(label) for label in LABELS}
    for column, (title, side) in zip(st.columns(2), sides.items(), strict=True):
        column.caption(title + " · " + _("true labels in rows, the model's in columns"))
        column.table(pd.DataFrame(side.figures.confusion).T.rename(index=names, columns=names))
    if (found := catalog.on_disk(labelled.candidate.model)) and "curves" in found.record:
        curves.draw(found.record["curves"])


def _measures(side: Side) -> dict[str, str]:
    f1 = {label: number(score, "0.000") for label, score in side.figures.f1.items()}
    return {
        _("Accuracy"): number(side.figures.accuracy, "0.000"),
        "Macro F1": number(side.figures.macro_f1, "0.000"),
        **{f"F1 · {sentiments.name_of(label)}": f1.get(label, NO_FIGURE) for label in LABELS},
        _("Comments a second"): number(side.per_second),
    }
