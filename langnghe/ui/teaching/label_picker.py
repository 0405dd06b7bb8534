"""Chooses the labels to learn from or measure on, and shows what each value is taken to mean."""

from typing import NamedTuple

import streamlit as st

from langnghe.ingest.files import guess_mapping
from langnghe.language import sentiments, terms, wording
from langnghe.language.wording import _
from langnghe.models.labelled import Labelled, guess_column, labels_in
from langnghe.models.stored_labels import read_stored
from langnghe.ui import plain
from langnghe.ui.uploads import reading_form, staging
from langnghe.workspace import Workspace
from sentiment_core import LABELS, Label, UserError
from sentiment_core.training.examples import Example


class Picked(NamedTuple):
    source: str
    examples: list[Example]


def draw(workspace: Workspace, key: str) -> Picked | None:
    """None until there are labels whose every value is understood."""
    sources = {
        "corrections": _("Labels you checked"),
        "stars": _("Customers' stars"),
        "file": _("A labelled file"),
    }
    source = st.segmented_control(
        _("Labels"),
        sources,
        default="corrections",
        required=True,
        format_func=sources.__getitem__,
        label_visibility="collapsed",
        key=f"{key}-source",
    )
    try:
        if source == "file":
            labelled = _from_file(workspace, key)
        else:
            labelled = read_stored(workspace, "stars" if source == "stars" else "corrections")
            _describe_stored(labelled)
        return Picked(source, labelled.examples) if labelled else None
    except UserError as error:
        plain.notice(wording.explain_error(error), "error" if source == "file" else "info")
        return None


def _describe_stored(labelled: Labelled) -> None:
    labels = [example.label for example in labelled.examples]
    counts = {label: labels.count(label) for label in LABELS}
    st.text(_("{negative} negative, {neutral} neutral and {positive} positive.", **counts))
    if labelled.column == "stars":
        st.caption(
            _(
                "1-2 stars count as negative and 4-5 as positive. Three stars, and stars that "
                "plainly contradict their text, are left out. A comment that is neutral now stays "
                "neutral, whatever its stars. Your own labels win."
            )
        )


def _from_file(workspace: Workspace, key: str) -> Labelled | None:
    upload = st.file_uploader(_("A column of comments and a column of labels"), key=f"{key}-file")
    if not (staged := staging.stage(workspace, [upload] if upload else [], "", key)):
        return None
    file = staged[0]
    table = reading_form.pick_table(file)
    key = f"{file.key}-{table.sheet}"
    try:
        guess = file.once(guess_mapping, table)
        guessed_text, guessed_label = guess.text, guess_column(table, guess)
    except UserError:  # No column looks like comments, but the person may know better.
        guessed_text = guessed_label = ""
    with st.container(horizontal=True):
        text, column = (
            st.selectbox(
                title,
                table.columns,
                table.columns.index(guessed) if guessed else None,
                terms.column,
                placeholder=_("Choose a column"),
                key=f"{key}-{role}",
            )
            for role, title, guessed in (
                ("text", _("Comment"), guessed_text),
                ("label", _("Label"), guessed_label),
            )
        )
    if not text or not column:
        return None
    labelled = file.once(labels_in, table, file.once(guess_mapping, table, text=text), column)
    return _confirm_meanings(labelled, f"{key}-{column}")


def _confirm_meanings(labelled: Labelled, key: str) -> Labelled | None:
    choices: dict[str, Label | None] = {sentiments.name_of(label): label for label in LABELS}
    choices[_("Leave out")] = None
    st.caption(_("What does each value mean? Files differ, so read the examples."))
    if labelled.skipped:
        st.caption(
            _("Rows with no comment or no label, left out: {count}.", count=labelled.skipped)
        )
    stated = {}
    for value, texts in labelled.texts_by_value.items():
        is_known = value in labelled.meanings
        with st.container(horizontal=True, vertical_alignment="center"):
            title = f"{wording.shortened(value)} · {wording.comment_count(len(texts))}"
            samples = (f"“{wording.shortened(text, 110)}”" for text in labelled.samples(value))
            st.html(
                f'<div class="ln-heading">{plain.as_html(title)}</div>'
                f'<div class="ln-facts">{plain.as_html(" ".join(samples))}</div>'
            )
            choice = st.selectbox(
                _("Means"),
                choices,
                list(choices.values()).index(labelled.meanings[value]) if is_known else None,
                placeholder=_("Choose its meaning"),
                label_visibility="collapsed",
                key=f"{key}-means-{value}",
                width=200,
            )
        if choice:
            stated[value] = choices[choice]
    return labelled.meaning(stated) if len(stated) == len(labelled.texts_by_value) else None
