"""The classic baseline: the mean of one vector a word, under one linear layer."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from sentiment_core.models.checkpoint import Checkpoint
from sentiment_core.text.preparation import cleaned
from sentiment_core.training.examples import Example

EMBEDDING = "embedding"
"""The name of this base, which is built from the examples themselves."""
_WIDTH, _MOST_WORDS = 64, 30_000


def untrained(examples: Sequence[Example], folder: Path, seed: int) -> Checkpoint:
    """An XLNet with no layers is exactly that network, and loads with transformers alone."""
    import torch
    from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors
    from transformers import TokenizersBackend, XLNetConfig, XLNetModel
    from transformers.utils import logging

    counts = Counter(token.text for example in examples for token in cleaned(example.text))
    # Words met once stay unknown, which teaches the model what to make of a new word.
    words = [word for word, count in counts.most_common(_MOST_WORDS) if count > 1]
    ids = {word: at for at, word in enumerate(["[PAD]", "[UNK]", "[CLS]", *words])}
    tokenizer = Tokenizer(models.WordLevel(ids, unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.Sequence([normalizers.NFC(), normalizers.Lowercase()])
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.TemplateProcessing(
        single="[CLS] $A", special_tokens=[("[CLS]", ids["[CLS]"])]
    )
    TokenizersBackend(
        tokenizer_object=tokenizer, pad_token="[PAD]", unk_token="[UNK]", cls_token="[CLS]"
    ).save_pretrained(folder)

    shape = {"vocab_size": len(ids), "d_model": _WIDTH, "n_layer": 0, "n_head": 1}
    pooling = {"summary_type": "mean", "summary_use_proj": False, "summary_activation": ""}
    # It has no large model's weakness to cover for, so `compact` must not answer in its place.
    ours = {"pad_token_id": ids["[PAD]"], "use_mems_eval": False, "reads_unaccented": True}
    torch.manual_seed(seed)
    logging.disable_progress_bar()
    XLNetModel(XLNetConfig.from_dict(shape | pooling | ours)).save_pretrained(folder)
    return Checkpoint.open(folder)
