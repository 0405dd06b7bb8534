"""What fine-tuning costs, gains and forgets.

python -m benchmarks.teaching DATA_FOLDER [--only epoch domain few corrections]
"""

import argparse
import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from benchmarks.models.rivals import phobert_without_weights
from benchmarks.models.speed import measured_process
from langnghe.models.labelled import read_labelled
from recipes.compact.corpus import examples, public_reviews
from sentiment_core import Analyzer
from sentiment_core.training.examples import Example
from sentiment_core.training.metrics import measure, polarity_accuracy

Known = dict[str, list[Example]]
"""Held-out reviews of the kinds that compact was made for."""

EPOCH_COMMENTS, PUBLISHED_BATCHES, FEW, DRAWS = 960, 2, 300, 2


def train(
    lessons: list[Example] | Path, scratch: Path, *options: object
) -> tuple[Path, float, float]:
    """Through the real command. The model's folder, the seconds and the peak gigabytes."""
    output = scratch / f"model-{time.monotonic_ns()}"
    if not isinstance(lessons, Path):
        rows = [{"text": example.text, "label": example.label} for example in lessons]
        (lessons := scratch / "lessons.json").write_text(json.dumps(rows), encoding="ascii")
    command = [sys.executable, "-m", "langnghe", "train", lessons, "-o", output, *options]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    return output, *measured_process(list(map(str, command)), **quiet)


def accuracy(model: object, held: list[Example], polarity: bool = False) -> float:
    said = Analyzer.load(str(model)).predict([example.text for example in held])
    true = [example.label for example in held]
    if polarity:
        return polarity_accuracy(true, said) or 0.0
    return measure(true, [prediction.label for prediction in said]).accuracy


def published_rate(base: Path, lessons: list[Example]) -> float:
    """Comments a second, each padded to 125 tokens. Every such batch costs the same."""
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer
    from underthesea import word_tokenize

    tokenizer = AutoTokenizer.from_pretrained(base)
    model = AutoModelForSequenceClassification.from_pretrained(base).train()
    optimiser = torch.optim.AdamW(model.parameters(), lr=1e-5, weight_decay=0.01)
    for batch in range(PUBLISHED_BATCHES + 1):
        if batch == 1:
            began = time.perf_counter()
        part = lessons[batch * 32 :][:32]
        texts = [word_tokenize(example.text, format="text") for example in part]
        padding = {"padding": "max_length", "max_length": 125, "truncation": True}
        inputs = tokenizer(texts, return_tensors="pt", **padding)
        labels = torch.tensor([int(example.label == "positive") for example in part])
        model(**inputs, labels=labels).loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
    return 32 * PUBLISHED_BATCHES / (time.perf_counter() - began)


def epoch(data: Path, scratch: Path, known: Known) -> None:
    base = phobert_without_weights(data, scratch / "phobert")
    lessons = read_labelled(data / "train/aivivn_train.crash").examples[:EPOCH_COMMENTS]
    _, seconds, memory = train(lessons, scratch, "--base", base, "--epochs", 1, "--no-rehearse")
    ours, theirs = 0.9 * len(lessons) / seconds, published_rate(base, lessons)
    print(f"PhoBERT-base, comments a second: {ours:.1f} (the whole command) in {memory:.1f} GB;")
    print(f"  the published recipe {theirs:.1f} (its steps alone); {ours / theirs:.1f} times")


def domain(data: Path, scratch: Path, known: Known) -> None:
    dev = read_labelled(data / "measure/vsfc_dev.csv").examples
    print(f"compact as shipped: VSFC dev {accuracy('compact', dev):.3f}")
    for base in ("compact", "embedding"):
        model, seconds, _ = train(data / "measure/vsfc_train.csv", scratch, "--base", base)
        print(f"{base} on all of VSFC train: dev {accuracy(model, dev):.3f}, in {seconds:.0f} s")


def _gain_and_loss(pool: list[Example], dev: list[Example], scratch: Path, known: Known) -> None:
    def figures(model: object) -> dict[str, float]:
        kept = {name: accuracy(model, held, polarity=True) for name, held in known.items()}
        return {"VSFC dev": accuracy(model, dev), **kept}

    table = {"compact": figures("compact")}
    for draw in range(DRAWS):
        lessons = random.Random(draw).sample(pool, FEW)
        for name, option in ((f"draw {draw}", "--rehearse"), ("no rehearsal", "--no-rehearse")):
            if name not in table:
                model, seconds, _ = train(lessons, scratch, "--base", "compact", option)
                table[name] = figures(model) | {"seconds": seconds}
    print(pd.DataFrame(table).T.round(3).to_string())


def few(data: Path, scratch: Path, known: Known) -> None:
    pool, dev = (read_labelled(data / f"measure/vsfc_{n}.csv").examples for n in ("train", "dev"))
    print(f"{FEW} labels drawn at random from VSFC train")
    _gain_and_loss(pool, dev, scratch, known)


def corrections(data: Path, scratch: Path, known: Known) -> None:
    pool, dev = (read_labelled(data / f"measure/vsfc_{n}.csv").examples for n in ("train", "dev"))
    said = Analyzer.load("compact").predict([example.text for example in pool])
    wrong = [example for example, p in zip(pool, said, strict=True) if p.label != example.label]
    print(f"{FEW} corrections: only comments of VSFC train that compact gets wrong")
    _gain_and_loss(wrong, dev, scratch, known)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (epoch, domain, few, corrections)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    arguments = parser.parse_args()
    reviews = public_reviews(arguments.data / "train")
    report = reviews[(reviews.part == "report") & (reviews.stars != 3)]
    held = {name: examples(report[report.source == name]) for name in ("aivivn", "tiki")}
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ["LANGNGHE_HOME"] = folder
        for name in arguments.only:
            parts[name](arguments.data, Path(folder), held)
