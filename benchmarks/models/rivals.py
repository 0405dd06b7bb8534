"""The usual ways to run a model, to measure ours against."""

import json
import shutil
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from recipes.compact.corpus import TARGET
from sentiment_core import LABELS, Prediction
from sentiment_core.models.device import core_count

Predict = Callable[[Sequence[str]], list[Prediction]]


def phobert_without_weights(data: Path, folder: Path) -> Path:
    """PhoBERT's real shape and tokenizer with fresh weights: true for speed, not for accuracy."""
    from transformers import RobertaConfig, RobertaForSequenceClassification

    folder.mkdir()
    for path in (data / "phobert-base-no-weights").iterdir():
        shutil.copyfile(path, folder / path.name)
    config = json.loads((folder / "config.json").read_bytes())
    config["id2label"] = {0: "NEG", 1: "POS", 2: "NEU"}
    RobertaForSequenceClassification(RobertaConfig(**config)).save_pretrained(folder)
    return folder


def pipeline(folder: Path) -> Callable[[Sequence[str]], object]:
    import transformers
    from underthesea import word_tokenize

    classify = transformers.pipeline(
        "text-classification", str(folder), truncation=True, device="cpu"
    )
    return lambda texts: classify([word_tokenize(text, format="text") for text in texts])


def plain_int8(folder: Path, scratch: Path) -> Callable[[Sequence[str]], object]:
    """PyTorch's export under ONNX Runtime's quantiser, one comment a call, one thread a core."""
    import onnxruntime
    import torch
    from onnxruntime.quantization import quantize_dynamic
    from transformers import AutoModelForSequenceClassification, AutoTokenizer
    from underthesea import word_tokenize

    tokenizer = AutoTokenizer.from_pretrained(folder)
    model = AutoModelForSequenceClassification.from_pretrained(folder, attn_implementation="eager")
    exported, quantised = scratch / "plain.onnx", scratch / "plain-int8.onnx"
    torch.onnx.export(
        model,
        (torch.tensor([[0, 5, 6, 2]]),),
        exported,
        input_names=["ids"],
        dynamic_axes={"ids": {1: "length"}},
        dynamo=False,
    )
    quantize_dynamic(exported, quantised, op_types_to_quantize=["MatMul"], reduce_range=True)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(quantised, options)

    def run(texts: Sequence[str]) -> object:
        segmented = (word_tokenize(text, format="text") for text in texts)
        inputs = ({"ids": [tokenizer.encode(text, truncation=True)]} for text in segmented)
        with ThreadPoolExecutor(core_count()) as pool:
            return list(pool.map(lambda ids: session.run(None, ids), inputs))

    return run


def tf_idf(reviews: pd.DataFrame) -> Predict:
    """Words and word pairs under a logistic regression, on compact's public training reviews."""
    training = reviews[reviews.part == "train"].drop_duplicates("key")
    model = make_pipeline(
        TfidfVectorizer(token_pattern=r"\w+", ngram_range=(1, 2), min_df=2, sublinear_tf=True),
        LogisticRegression(C=3, max_iter=200),
    ).fit(training.text, training[TARGET].to_numpy().argmax(1))
    return lambda texts: [
        Prediction(LABELS[row.argmax()], dict(zip(LABELS, row, strict=True)), "TF-IDF")
        for row in model.predict_proba(texts)
    ]
