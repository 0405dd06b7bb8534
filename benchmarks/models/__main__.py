"""Prints the models' accuracy, behaviour, faithfulness and speed beside the usual alternatives.

python -m benchmarks.models DATA_FOLDER [--large FINE_TUNED_FOLDER] [--only TABLE ...]
"""

import argparse
import os
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from benchmarks.models import accuracy, faithfulness, rivals, speed
from recipes.compact.corpus import public_reviews
from sentiment_core import Analyzer
from sentiment_core.models.checkpoint import Checkpoint
from sentiment_core.training.examples import fingerprint

TABLES = ("accuracy", "behaviour", "faithfulness", "speed")


def show(title: str, table: pd.DataFrame) -> None:
    print(f"\n{title}\n{table.round(3).to_string()}", flush=True)


def main(data: Path, large: Path | None, only: list[str], scratch: Path) -> None:
    os.environ["LANGNGHE_HOME"] = str(scratch)
    reviews = public_reviews(data / "train")
    if large:
        # `langnghe train` holds out the same lots as the recipe, give or take a few at the edge.
        seen = set(Checkpoint.open(large).record.get("seen", []))
        reviews = reviews[(reviews.part != "report") | ~reviews.text.map(fingerprint).isin(seen)]
    held = reviews[(reviews.part == "report") & (reviews.source == "aivivn")]
    texts = list(held.text.sample(frac=1, random_state=0))
    analyzers = {"compact": Analyzer.load("compact")}
    if large:
        analyzers["large"] = Analyzer.load(str(large))
    models: dict[str, rivals.Predict] = {name: each.predict for name, each in analyzers.items()}
    if large:
        models["hybrid"] = Analyzer.load(f"hybrid:{large}").predict
    if set(only) != {"faithfulness"}:
        models["TF-IDF"] = rivals.tf_idf(reviews)

    if "speed" in only:
        phobert = rivals.phobert_without_weights(data, scratch / "phobert")
        show("Start-up, memory and single comments", speed.latency_table(phobert, texts))
        show("Speed", speed.throughput_table(models, phobert, scratch, texts))
    if "accuracy" in only:
        show("Accuracy", accuracy.accuracy_table(models, reviews, data))
        if large:
            show(
                "Converted against original",
                accuracy.precision_table(analyzers["large"], texts[:600]),
            )
    if "behaviour" in only:
        show("Behaviour", accuracy.behaviour_table(models))
    if "faithfulness" in only:
        show("Faithfulness", faithfulness.faithfulness_table(analyzers, reviews))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "data", type=Path, help="holds train/, measure/ and phobert-base-no-weights/"
    )
    parser.add_argument("--large", type=Path, help="a fine-tuned base-size model")
    parser.add_argument("--only", nargs="+", choices=TABLES, default=TABLES)
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        main(**vars(parser.parse_args()), scratch=Path(folder))
