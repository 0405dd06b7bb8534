"""What every visitor's session shares: the workspace and its model."""

import importlib
from contextlib import suppress
from typing import TYPE_CHECKING

import streamlit as st

from db.analysis import scores
from langnghe.models import model_choice
from langnghe.pipeline.analyse_texts import has_unfinished_work
from langnghe.workspace import Workspace
from sentiment_core import Analyzer, Explanation, UserError
from sentiment_core.models import catalog

if TYPE_CHECKING:
    from sentiment_core.answering import Answerer


@st.cache_resource(show_spinner=False)
def workspace() -> Workspace:
    return Workspace.open()


@st.cache_resource(show_spinner=False, max_entries=1)
def _catch_up_once(model: scores.Model) -> None:
    """An upgrade may have changed the model's version, or how texts are read."""
    is_outdated = model_choice.loaded(model).version != model.version
    if is_outdated or has_unfinished_work(workspace()):
        model_choice.catch_up(workspace())


@st.cache_resource(show_spinner=False)
def compact() -> Analyzer:
    return Analyzer.load("compact")


@st.cache_resource(show_spinner=False, max_entries=200)
def explain(model: scores.Model, text: str) -> Explanation:
    _catch_up_once(model)
    return model_choice.loaded(model).explain(text)


@st.cache_resource(show_spinner=False, max_entries=1)
def answerer(name: str) -> "Answerer":
    from sentiment_core.answering import Answerer

    return Answerer.load(name)


def warm_up() -> None:
    """Runs beside the server's start, so that the first click does not wait for imports."""
    for module in ("langnghe.ui.figures.trend", "langnghe.charts.drawings"):
        importlib.import_module(module)
    with suppress(UserError):  # The page that needs what failed will say so.
        model = model_choice.chosen(workspace())
        if model and catalog.is_ready(model.name):
            explain(model, "xin chào")
    importlib.import_module("scipy.stats")
