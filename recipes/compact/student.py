"""The network that ships: the first layers of multilingual MiniLM, thinned, with our vocabulary."""

import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer, decoders, models, normalizers, pre_tokenizers, processors
from tokenizers.trainers import WordPieceTrainer
from transformers import AutoModel, BertConfig, BertForSequenceClassification, TokenizersBackend

from sentiment_core.models.catalog import fetch
from sentiment_core.results import LABELS
from sentiment_core.text.preparation import cleaned
from sentiment_core.text.spelling import is_syllable, respell, strip_accents

BASE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
LAYERS, FEED_FORWARD, POSITIONS, LEARNED_PIECES = 4, 384, 256, 9000
_SPECIAL = {"[PAD]": "<pad>", "[UNK]": "<unk>", "[CLS]": "<s>", "[SEP]": "</s>"}


def _vocabulary(texts: Iterable[str], base: Tokenizer) -> Tokenizer:
    """The reviews' own pieces, plus every syllable that the base knows, for other domains."""
    learner = Tokenizer(models.WordPiece(unk_token="[UNK]"))
    learner.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    lines = [" ".join(token.text for token in cleaned(text)) for text in texts]
    trainer = WordPieceTrainer(
        vocab_size=LEARNED_PIECES,
        special_tokens=[*_SPECIAL],
        limit_alphabet=200,
        show_progress=False,
    )
    learner.train_from_iterator(lines + [strip_accents(line) for line in lines[::4]], trainer)
    words = (piece[1:] for piece in base.get_vocab() if piece.startswith("▁") and piece.islower())
    syllables = {respell(word) for word in words if is_syllable(word) and _is_vietnamese(word)}
    pieces = [*_SPECIAL, *sorted({*learner.get_vocab(), *syllables} - {*_SPECIAL})]
    ids = {piece: at for at, piece in enumerate(pieces)}
    # A longer word is a mashed keyboard, which costs one token instead of twenty.
    tokenizer = Tokenizer(models.WordPiece(ids, unk_token="[UNK]", max_input_chars_per_word=14))
    tokenizer.normalizer = normalizers.Sequence([normalizers.NFC(), normalizers.Lowercase()])
    tokenizer.pre_tokenizer = learner.pre_tokenizer
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    tokenizer.decoder = decoders.WordPiece()
    return tokenizer


def _is_vietnamese(word: str) -> bool:
    return set(unicodedata.normalize("NFD", word)) <= set(
        "abcdđeghiklmnopqrstuvxy\u0300\u0301\u0302\u0303\u0306\u0309\u031b\u0323"
    )


def _embeddings(tokenizer: Tokenizer, base: Tokenizer, table: torch.Tensor) -> torch.Tensor:
    """Each piece starts as the mean of the base's pieces for it."""
    rows = torch.empty(tokenizer.get_vocab_size(), table.shape[1])
    for piece, at in tokenizer.get_vocab().items():
        spelling = _SPECIAL.get(piece, piece.removeprefix("##"))
        ids = base.encode(spelling, add_special_tokens=False).ids
        rows[at] = table[ids or [base.token_to_id("<unk>")]].mean(0)
    return rows


def _thin(base: Any, base_tokenizer: Tokenizer, sample: list[str]) -> None:
    """Keeps the feed-forward units that vary most on reviews; the rest become their mean."""
    base.encoder.layer = base.encoder.layer[:LAYERS]
    seen: dict[Any, list[torch.Tensor]] = {layer.intermediate: [] for layer in base.encoder.layer}
    for module in seen:
        module.register_forward_hook(lambda module, _, output: seen[module].append(output[0]))
    for text in sample:
        base(torch.tensor([base_tokenizer.encode(text.lower()).ids]))
    for layer in base.encoder.layer:
        activity = torch.cat(seen[layer.intermediate])
        into, out = layer.intermediate.dense, layer.output.dense
        ranked = (activity.std(0) * out.weight.norm(dim=0)).argsort(descending=True)
        kept, dropped = ranked[:FEED_FORWARD], ranked[FEED_FORWARD:]
        out.bias += out.weight[:, dropped] @ activity.mean(0)[dropped]
        into.weight.data, into.bias.data = into.weight[kept], into.bias[kept]
        out.weight.data = out.weight[:, kept]


@torch.no_grad()
def create(texts: list[str], output: Path) -> None:
    base_folder = fetch(BASE, lambda *_: None).folder
    base = AutoModel.from_pretrained(base_folder)
    base_tokenizer = Tokenizer.from_file(str(base_folder / "tokenizer.json"))
    base_tokenizer.no_padding()
    tokenizer = _vocabulary(texts, base_tokenizer)
    _thin(base, base_tokenizer, texts[:: len(texts) // 400])
    weights = base.state_dict()
    words, positions = (f"embeddings.{kind}_embeddings.weight" for kind in ("word", "position"))
    weights[words] = _embeddings(tokenizer, base_tokenizer, weights[words])
    weights[positions] = weights[positions][:POSITIONS]
    config = BertConfig(
        vocab_size=tokenizer.get_vocab_size(),
        hidden_size=base.config.hidden_size,
        num_attention_heads=base.config.num_attention_heads,
        num_hidden_layers=LAYERS,
        intermediate_size=FEED_FORWARD,
        max_position_embeddings=POSITIONS,
        # Dropout takes a third of a step on a CPU; the changed copies of each text do its job.
        hidden_dropout_prob=0.0,
        attention_probs_dropout_prob=0.0,
        id2label=dict(enumerate(LABELS)),
        label2id={label: at for at, label in enumerate(LABELS)},
        text_preparation="cleaned",
        reads_unaccented=True,
    )
    torch.manual_seed(0)
    model = BertForSequenceClassification(config)
    model.bert.load_state_dict(weights)
    model.save_pretrained(output)
    TokenizersBackend(
        tokenizer_object=tokenizer,
        model_max_length=POSITIONS,
        **{f"{token[1:-1].lower()}_token": token for token in _SPECIAL},
    ).save_pretrained(output)
