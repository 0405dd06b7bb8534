"""Topics on held-out labelled reviews, beside plain keywords, and their speed.

python -m benchmarks.topics DATA_FOLDER [--tuning]
"""

import argparse
import re
import time
from pathlib import Path

import pandas as pd

from sentiment_core import LABELS, Analyzer
from sentiment_core.text.spelling import strip_accents
from sentiment_core.topics import TopicFinder
from sentiment_core.topics.words import has_accents
from sentiment_core.training.examples import duplicate_key, lot

KEYWORDS = {
    "delivery": "giao|ship|shipper|vận chuyển",
    "packaging": "gói|bao bì|hộp|bọc",
    "price": "giá|rẻ|đắt|mắc|tiền",
    "service": "nhân viên|tư vấn|phục vụ|nhiệt tình",
    "size_fit": "size|vừa|rộng|chật",
    "scent": "mùi|thơm|hương",
    "battery": "pin|sạc",
    "camera": "camera|chụp",
    "screen": "màn hình",
    "performance": "game|lag|mượt|cấu hình|đơ",
}
_COLUMN_TOPICS = {
    "shipping": "delivery",
    "packing": "packaging",
    "smell": "scent",
    "ser&acc": "service",
    **dict.fromkeys(("data", "content", "comment"), "text"),
}
TARGETS = ["delivery", "packaging", "price"]
TIMED_COMMENTS = 5_000


def _topic_columns(table: pd.DataFrame) -> pd.DataFrame:
    """The text and a column for each topic that the set labels, empty where it is not mentioned."""
    table = table.rename(columns=lambda name: name.lower().removeprefix("sentiment_"))
    table = table.rename(columns=_COLUMN_TOPICS).fillna("")
    # Three letters tell the labels apart, and get past their typos.
    spelled = {label[:3]: label for label in LABELS}
    topics = {
        topic: table[topic].str.strip().str.lower().str[:3].map(spelled).fillna("")
        for topic in KEYWORDS
        if topic in table
    }
    return pd.DataFrame({"text": table.text, **topics})[table.text.str.strip() != ""]


def shop_reviews(folder: Path, tuning: bool) -> pd.DataFrame:
    tables = []
    for name in ("cleanser", "fashion"):
        table = _topic_columns(pd.read_csv(folder / f"train/aspects_{name}.csv", dtype=str))
        # The compact recipe holds out the lower half of this fifth as well.
        lots = table.text.map(duplicate_key).map(lot)
        tables.append(table[(lots < 20) != tuning].assign(source=name))
    path = folder / f"train/aspects_lipstick_{'train' if tuning else 'val'}.csv"
    tables.append(_topic_columns(pd.read_csv(path, dtype=str)).assign(source="lipstick"))
    return pd.concat(tables, ignore_index=True)


def phone_reviews(folder: Path, tuning: bool) -> pd.DataFrame:
    table = pd.read_csv(folder / f"measure/visfd_{'train' if tuning else 'dev'}.csv")
    labels = pd.DataFrame([dict(re.findall(r"{([^#{]+)#(\w+)}", cell)) for cell in table.label])
    return _topic_columns(labels.assign(text=table.comment))


def by_keywords(analyzer: Analyzer, texts: list[str]) -> list[dict[str, str]]:
    """The usual shortcut: a topic wherever its word is, with the whole comment's sentiment."""
    plain = {topic: strip_accents(words) for topic, words in KEYWORDS.items()}
    return [
        {
            topic: prediction.label
            for topic, words in KEYWORDS.items()
            if re.search(rf"\b({words if has_accents(text) else plain[topic]})\b", text.lower())
        }
        for text, prediction in zip(texts, analyzer.predict(texts), strict=True)
    ]


def _f1(true: pd.Series, said: pd.Series) -> float:
    return 2 * (true & said).sum() / max(true.sum() + said.sum(), 1)


def figures(table: pd.DataFrame, found: list[dict[str, str]]) -> pd.DataFrame:
    """Polarity is judged on the mentions that were both labelled and found."""
    rows = {}
    for topic in (topic for topic in KEYWORDS if topic in table):
        true = table[topic].dropna()
        said = pd.Series([labels.get(topic, "") for labels in found], table.index)[true.index]
        both = (true != "") & (said != "")
        rows[topic] = {
            "found F1": _f1(true != "", said != ""),
            "polarity": (true == said)[both].mean(),
            "complaint F1": _f1(true[both] == "negative", said[both] == "negative"),
        }
    return pd.DataFrame(rows).T


def compare(title: str, table: pd.DataFrame, analyzer: Analyzer) -> None:
    texts = list(table.text)
    methods = {"ours": TopicFinder(analyzer).find(texts), "keywords": by_keywords(analyzer, texts)}
    both = pd.concat({name: figures(table, found) for name, found in methods.items()}, axis=1)
    both.insert(0, ("labelled", ""), [table[topic].isin(LABELS).sum() for topic in both.index])
    print(f"\n{title}: {len(table):,} reviews\n{both.round(3).to_string()}")


def time_it(folder: Path, analyzer: Analyzer) -> None:
    reviews = pd.read_csv(folder / "train/reviews_starred.csv").text.dropna()
    texts = list(reviews.drop_duplicates().sample(TIMED_COMMENTS, random_state=0))
    print(f"\nCPU seconds for 100,000 comments, from {len(texts):,} distinct ones", end=" ")
    print(f"of {sum(map(len, texts)) / len(texts):.0f} characters on average")
    own = TopicFinder(analyzer, {"lid": ["nắp", "vòi xịt"]}, built_in=False)
    for name, find in {
        "built-in topics": TopicFinder(analyzer).find,
        "one topic of the user's": own.find,
        "keywords": lambda texts: by_keywords(analyzer, texts),
    }.items():
        started = time.process_time()
        find(texts)
        print(f"{name:25}{(time.process_time() - started) * 100_000 / len(texts):6.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--tuning", action="store_true", help="the rows that may be tuned on")
    options = parser.parse_args()
    analyzer = Analyzer.load("compact")
    shops = shop_reviews(options.folder, options.tuning)
    compare("Shops", shops, analyzer)
    for source, table in shops.groupby("source"):
        compare(f"Shops, {source} alone", table[["text", *TARGETS]], analyzer)
    unaccented = shops[["text", *TARGETS]].assign(text=shops.text.map(strip_accents))
    compare("Shops, accents removed", unaccented, analyzer)
    compare("Phones", phone_reviews(options.folder, options.tuning), analyzer)
    time_it(options.folder, analyzer)


if __name__ == "__main__":
    main()
