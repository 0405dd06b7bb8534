"""A Hugging Face model folder, and what its files say about how to use it."""

import hashlib
import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Self

from sentiment_core.errors import UserError
from sentiment_core.results import LABELS, Label
from sentiment_core.text.preparation import PREPARATIONS
from sentiment_core.text.spelling import strip_accents

_LABEL_NAMES: dict[Label, str] = {
    "negative": r"(very |rat )?(neg|negative|tieu cuc)|[12] (stars?|sao)",
    "neutral": r"neu|neutral|trung (tinh|lap)|binh thuong|3 (stars|sao)",
    "positive": r"(very |rat )?(pos|positive|tich cuc)|[45] (stars|sao)",
}
# These count positions from after the padding id, so the config's 258 means 256 tokens.
SHIFTED_POSITIONS = frozenset({"roberta", "xlm-roberta", "camembert", "mpnet"})
LONGEST_WINDOW = 512
RECORD_FILE = "training.json"


def label_named(name: str) -> Label | None:
    """The label that a word means, in English or Vietnamese."""
    plain = " ".join(strip_accents(name).lower().replace("_", " ").split())
    return next((label for label in LABELS if re.fullmatch(_LABEL_NAMES[label], plain)), None)


def hash_of(files: list[Path]) -> str:
    digest = hashlib.sha256()
    for path in files:
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


@contextmanager
def refusing_if_damaged(name: object) -> Iterator[None]:
    """Keeps the libraries quiet, and turns their many kinds of failure into one message."""
    os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
    try:
        yield
    except UserError:
        raise
    except Exception as error:
        raise UserError(
            "The model in {folder} could not be read ({reason}). It should hold config.json, "
            "weights and tokenizer files. Download or copy it again.",
            folder=name,
            reason=str(error).strip().partition("\n")[0].rstrip(".")[:200] or type(error).__name__,
        ) from error


@dataclass(frozen=True)
class Checkpoint:
    folder: Path
    config: dict[str, Any]
    task: Literal["classify", "answer"] = "classify"
    separator: int | None = None
    """For a question beside a text: the id after which BERT's second segment begins."""

    @classmethod
    def open(cls, folder: Path) -> Self:
        with refusing_if_damaged(folder):
            return cls(folder, dict(json.loads((folder / "config.json").read_bytes())))

    @property
    def is_phobert(self) -> bool:
        return (self.folder / "bpe.codes").is_file()

    @property
    def preparation(self) -> str:
        usual = "segmented" if self.is_phobert else "as-written"
        name: str = self.config.get("text_preparation", usual)
        if name not in PREPARATIONS:
            raise UserError(
                "The model in {folder} expects text prepared as “{name}”, which this version "
                "does not know. Upgrade Lắng Nghe to use it.",
                folder=self.folder,
                name=name,
            )
        return name

    @property
    def needs_accents(self) -> bool:
        """Whether it is a Vietnamese model that was not taught text without accents."""
        return self.preparation != "as-written" and not self.config.get("reads_unaccented")

    @property
    def token_limit(self) -> int:
        positions: int = self.config.get("max_position_embeddings", LONGEST_WINDOW)
        if self.config.get("model_type") in SHIFTED_POSITIONS:
            positions -= self.config.get("pad_token_id", 1) + 1
        return min(positions, int(self.config.get("window_tokens", LONGEST_WINDOW)))

    @property
    def has_standard_layers(self) -> bool:
        """Whether it is the plain BERT or RoBERTa encoder that our ONNX graph reproduces."""
        return (
            self.config.get("model_type") in {"bert", "roberta", "xlm-roberta"}
            and self.config.get("hidden_act", "gelu") == "gelu"
            and self.config.get("position_embedding_type", "absolute") == "absolute"
            and not self.config.get("is_decoder")
        )

    @property
    def label_names(self) -> list[str]:
        names = self.config.get("id2label") or {"0": "LABEL_0", "1": "LABEL_1"}
        return [str(names[index]) for index in sorted(names, key=int)]

    @property
    def labels(self) -> list[Label]:
        """The label of each output, or none at all unless every name is understood."""
        labels = [label for name in self.label_names if (label := label_named(name))]
        understood = len(labels) == len(self.label_names) and {"negative", "positive"} <= {*labels}
        return labels if understood else []

    @property
    def files(self) -> list[Path]:
        """Everything that decides a score."""
        suffixes = {".json", ".safetensors", ".bin", ".txt", ".codes", ".model"}
        return sorted(path for path in self.folder.iterdir() if path.suffix in suffixes)

    @property
    def record(self) -> dict[str, Any]:
        """How it was trained, if that was done here."""
        path = self.folder / RECORD_FILE
        with refusing_if_damaged(self.folder):
            return dict(json.loads(path.read_bytes())) if path.is_file() else {}

    def load_model(self, **overrides: Any) -> tuple[Any, set[str]]:
        """The transformers model, and the names of the weights that the folder did not have."""
        with refusing_if_damaged(self.folder):
            import torch
            from transformers import (
                AutoModelForQuestionAnswering,
                AutoModelForSequenceClassification,
            )
            from transformers.utils import logging

            logging.set_verbosity_error()
            logging.disable_progress_bar()
            kinds: dict[str, Any] = {
                "classify": AutoModelForSequenceClassification,
                "answer": AutoModelForQuestionAnswering,
            }
            model, report = kinds[self.task].from_pretrained(
                self.folder,
                dtype=torch.float32,
                # It alone returns attention, and on a CPU it trains twice as fast on short texts.
                attn_implementation="eager",
                trust_remote_code=False,
                local_files_only=True,
                output_loading_info=True,
                **overrides,
            )
            return model, set(report["missing_keys"])

    def load_trained(self) -> Any:
        model, missing = self.load_model()
        if missing and self.task == "answer":
            raise UserError(
                "The model in {folder} has not been trained to answer questions. Choose an "
                "extractive question-answering model.",
                folder=self.folder,
            )
        if missing:
            raise UserError(
                "The model in {folder} has not been trained to classify: it has no weights for "
                "{layer}. Choose a sentiment model, or train this one with `langnghe train`.",
                folder=self.folder,
                layer=min(missing),
            )
        return model.eval()

    def load_tokenizer(self) -> Any:
        with refusing_if_damaged(self.folder):
            from transformers import AutoTokenizer, PhobertTokenizer

            # PhoBERT's fine-tuned copies do not all name their tokenizer.
            kind: Any = PhobertTokenizer if self.is_phobert else AutoTokenizer
            tokenizer = kind.from_pretrained(
                self.folder, trust_remote_code=False, local_files_only=True
            )
            if len(tokenizer) <= len(tokenizer.all_special_ids) + 1:
                raise ValueError("it has no vocabulary")
            return tokenizer
