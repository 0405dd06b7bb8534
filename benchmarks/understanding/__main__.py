"""What `compact` finds in comments, beside the word lists that it replaced and BERTopic.

python -m benchmarks.understanding DATA_FOLDER [--tuning] [--alone]

BERTopic is measured if it is installed: pip install bertopic
"""

import argparse
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

import pandas as pd

from benchmarks.models.accuracy import behaviour_table
from benchmarks.understanding import methods, sets
from benchmarks.understanding.figures import Found, f1, figures
from recipes.compact.corpus import public_reviews, tab_separated
from recipes.compact.near_copies import SUITES
from sentiment_core import Analyzer
from sentiment_core.results import URGENT
from sentiment_core.text.spelling import strip_accents

Method = Callable[[list[str]], list[Found]]


def _by_people(method: Method, phones: dict[str, set[str]], aivivn: pd.DataFrame) -> dict:
    found, table = method(list(phones)), {}
    for aspect in sets.ASPECTS:
        table[f"UIT-ViSFD: complaints of {aspect}, F1"] = f1(
            (aspect in aspects for aspects in phones.values()),
            (aspect in each.complaint_topics for each in found),
        )
    for name, form in {"AIVIVN": str, "AIVIVN without accents": strip_accents}.items():
        said = pd.DataFrame([each.probabilities for each in method(list(map(form, aivivn.text)))])
        is_right = (said.positive > said.negative) == (aivivn.positive.to_numpy() > 0.5)
        table[f"{name}, positive against negative"] = is_right.mean()
    return table


def _grave(method: Method, suite: pd.DataFrame) -> dict:
    is_urgent = pd.Series([each.urgency >= URGENT for each in method(list(suite.text))])
    return is_urgent.groupby(suite.kind).mean().rename("{}: share called urgent".format).to_dict()


def _show(title: str, columns: dict[str, dict]) -> None:
    print(f"\n{title}\n{pd.DataFrame(columns).round(3).to_string(na_rep='')}", flush=True)


def main(data: Path, tuning: bool, alone: bool) -> None:
    whole: dict[str, Method] = {"compact": methods.ours}
    whole |= {} if alone else {"word lists": methods.word_lists}
    every = whole | ({"BERTopic": methods.bertopic} if not alone and find_spec("bertopic") else {})
    for title, rows in {
        "held back": sets.held_back(data, tuning),
        "from a source never trained on": sets.unseen_source(data, tuning),
    }.items():
        texts = [row.text for row in rows]
        columns = {name: figures(rows, method(texts)) for name, method in every.items()}
        _show(f"{len(rows):,} model-labelled comments, {title}", columns)

    reviews = public_reviews(data / "train")
    aivivn = reviews[
        (reviews.source == "aivivn") & (reviews.part == ("tune" if tuning else "report"))
    ]
    phones = sets.phone_complaints(data, tuning)
    _show(
        f"Labelled by people: {len(phones):,} phone reviews and {len(aivivn):,} from AIVIVN",
        {name: _by_people(method, phones, aivivn) for name, method in whole.items()},
    )
    half = "dev" if tuning else "test"
    grave = tab_separated(SUITES / f"grave_{half}.tsv")
    _show(
        f"{len(grave)} model-written grave comments and twins",
        {"compact": _grave(methods.ours, grave)},
    )
    for suite in (half, "cases"):
        print(f"\n{behaviour_table({'compact': Analyzer.load('compact').predict}, suite).round(2)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--tuning", action="store_true", help="the rows that may be tuned on")
    parser.add_argument("--alone", action="store_true", help="without the rivals")
    main(**vars(parser.parse_args()))
