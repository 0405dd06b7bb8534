"""How well discovery finds problems that the model never saw.

python -m benchmarks.discovery DATA_FOLDER CLASSIFIER WORK_FOLDER [--tuning]

CLASSIFIER is the recipe's sentiment-only model. A stand-in for `compact` is trained from it once,
in WORK_FOLDER, without some issues. Half of those and of the planted problems are for tuning.
"""

import argparse
from collections import Counter
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean

import pandas as pd
from safetensors.numpy import load_file, save_file

from recipes.compact import lessons, remarks, understanding, word_tables
from recipes.compact.corpus import part_of
from recipes.compact.remarks import Labelled
from sentiment_core.models.catalog import HEADS_FILE
from sentiment_core.models.engine import Engine
from sentiment_core.models.loading import compact_engine
from sentiment_core.topics.catalogue import issues
from sentiment_core.topics.discovery import Complaint, assign, discover
from sentiment_core.topics.heads import classes
from sentiment_core.topics.issue_words import issue_words
from sentiment_core.topics.understanding import understand
from sentiment_core.training.examples import duplicate_key

HELD_OUT, TRAINED_ON, EPOCHS = 48, 12_000, 3
MOST_COMMENTS = 20
"""Of each held-out issue, so that it stays rare among the others."""
GIVEN_EXAMPLES = 3
PLANTED = Path(__file__).with_name("new_problems.txt")
"""Model-written: an export's name, then six comments on one problem that no catalogue has."""
EXPORTS = {
    "hasaki_cosmetics.csv": "noi_dung_binh_luan",
    "tiki_books.csv": "content",
    "google_play_banks.csv": "content",
    "shopee_fashion_tabs.csv": "comment",
    "shopee_headphones.csv": "comment",
}
EXPORT_COMMENTS = 2000


def _issues_of(row: Labelled) -> set[str]:
    return {span.tag for span in row.spans} & issues().keys()


def _is_for_training(row: Labelled) -> bool:
    return part_of(duplicate_key(row.text)) == "train"


def held_out(rows: list[Labelled]) -> list[str]:
    """Drawn by lot from the issues of middling size."""
    sizes = Counter(issue for row in rows for issue in _issues_of(row))
    return Random(0).sample(sorted(name for name in sizes if 12 <= sizes[name] <= 70), HELD_OUT)


def stand_in(rows: list[Labelled], unknown: list[str], classifier: Path, folder: Path) -> Engine:
    kept = [row for row in rows if _is_for_training(row) and _issues_of(row).isdisjoint(unknown)]
    kept = Random(0).sample(kept, TRAINED_ON)
    understanding.train(classifier, partial(lessons.of_labelled, kept), folder, EPOCHS)
    word_tables.learn_wordings(kept, folder)
    # An output that can never win is as good as none.
    heads = load_file(folder / HEADS_FILE)
    heads["classes.bias"][[classes().index(issue) for issue in unknown]] = -1000
    save_file(heads, folder / HEADS_FILE)
    return compact_engine(folder)


def measured(rows: list[Labelled], wanted: list[str], unknown: list[str]) -> list[Labelled]:
    """The wanted issues' comments, among all the held-back ones that have no unknown issue."""
    kept, taken = [], Counter[str]()
    for row in rows:
        new = _issues_of(row).intersection(unknown)
        has_room = all(issue in wanted and taken[issue] < MOST_COMMENTS for issue in new)
        if has_room and (new or not _is_for_training(row)):
            kept.append(row)
            taken.update(new)
    return kept


def _complaints(engine: Engine, texts: list[str]) -> list[Complaint]:
    return [
        Complaint(at, remark.text, remark.topic, remark.issue)
        for at, said in enumerate(understand(engine, texts))
        for remark in said.remarks
        if remark.sentiment == "negative"
    ]


def _groups(engine: Engine, complaints: list[Complaint]) -> list[set[object]]:
    groups = discover(complaints, issue_words(engine.checkpoint.folder))
    return [{complaints[at].comment for at in group.members} for group in groups]


def _best_f1(true: set[object], groups: Iterable[set[object]]) -> float:
    return max((2 * len(true & said) / (len(true) + len(said)) for said in groups), default=0.0)


def on_held_out(engine: Engine, rows: list[Labelled], wanted: list[str]) -> dict[str, float]:
    complaints = _complaints(engine, [row.text for row in rows])
    groups = _groups(engine, complaints)
    found, from_examples = [], []
    for issue in wanted:
        own = [at for at, row in enumerate(rows) if issue in _issues_of(row)]
        found.append(_best_f1({*own}, groups))
        given = own[:GIVEN_EXAMPLES]
        quotes = [
            rows[at].text[a:b] for at in given for a, b, tag in rows[at].spans if tag == issue
        ]
        rest = [it for it in complaints if it.comment not in given]
        words = issue_words(engine.checkpoint.folder)
        homes = assign([it.text for it in rest], {issue: quotes}, words)
        said: set[object] = {it.comment for it, home in zip(rest, homes, strict=True) if home}
        from_examples.append(_best_f1({*own[GIVEN_EXAMPLES:]}, [said]))
    return {
        "comments": len(rows),
        "groups": len(groups),
        "held-out issues, mean F1": fmean(found),
        "the same from three examples": fmean(from_examples),
    }


def on_planted(exports: Path, problems: list[list[str]]) -> dict[str, float]:
    """With the shipped model, in real exports."""
    scores, others = [], 0
    for name, column in EXPORTS.items():
        real = pd.read_csv(exports / name, sep="\t" if "tabs" in name else ",")[column].dropna()
        texts = list(real[real.str.strip() != ""].drop_duplicates().head(EXPORT_COMMENTS))
        planted: list[set[object]] = []
        for export, *comments in problems:
            if export == name:
                planted.append({*range(len(texts), len(texts) + len(comments))})
                texts += comments
        groups = _groups(compact_engine(), _complaints(compact_engine(), texts))
        scores += [_best_f1(true, groups) for true in planted]
        others += sum(all(map(group.isdisjoint, planted)) for group in groups)
    return {
        "planted problems": len(scores),
        "those with a group": sum(score > 0.5 for score in scores),
        "planted problems, mean F1": fmean(scores),
        "other groups in those exports": others,
    }


def main(data: Path, classifier: Path, work: Path, tuning: bool) -> None:
    rows = list(remarks.public(data / "train/remarks.jsonl"))
    unknown = held_out(rows)
    engine = stand_in(rows, unknown, classifier, work / "stand-in")
    wanted = unknown[: HELD_OUT // 2] if tuning else unknown[HELD_OUT // 2 :]
    problems = [line.split("|") for line in PLANTED.read_text(encoding="utf-8").splitlines()]
    half = len(problems) // 2
    figures = on_held_out(engine, measured(rows, wanted, unknown), wanted)
    figures |= on_planted(data / "exports", problems[:half] if tuning else problems[half:])
    print(pd.Series(figures).round(3).to_string())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds train/ and exports/")
    parser.add_argument("classifier", type=Path, help="the recipe's sentiment-only model")
    parser.add_argument("work", type=Path, help="where the stand-in is kept")
    parser.add_argument("--tuning", action="store_true", help="use the half that may be tuned on")
    main(**vars(parser.parse_args()))
