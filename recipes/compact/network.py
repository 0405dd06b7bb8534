"""The sentiment classifier with the further heads that say what a comment is about."""

from pathlib import Path
from typing import Any, NamedTuple

import torch
from safetensors.torch import save_file
from torch import nn
from torch.nn import functional

from sentiment_core.models.catalog import HEADS_FILE
from sentiment_core.topics.catalogue import TOPICS
from sentiment_core.topics.heads import COMMENT_OUTPUTS, TAGS, classes, topic_of

DROPOUT = 0.1


class Outputs(NamedTuple):
    sentiment: torch.Tensor
    comment: torch.Tensor
    """The kinds, the levels of urgency, and its reasons."""
    tags: torch.Tensor
    classes: torch.Tensor


class QuickDropout(nn.Module):
    """Cuts each mask from one long one. Drawing them afresh takes a third of a step on a CPU."""

    masks = (torch.rand(8_000_000, generator=torch.Generator().manual_seed(0)) > DROPOUT) / (
        1 - DROPOUT
    )

    def forward(self, values: torch.Tensor) -> torch.Tensor:
        if not self.training:
            return values
        start = int(torch.randint(len(self.masks) - values.numel(), ()))
        return values * self.masks[start : start + values.numel()].view(values.shape)


class Network(nn.Module):
    def __init__(self, classifier: Any) -> None:
        super().__init__()
        self.classifier, width = classifier, classifier.config.hidden_size
        classifier.set_attn_implementation("sdpa")
        self.dropout = classifier.bert.embeddings.dropout = QuickDropout()
        for layer in classifier.bert.encoder.layer:
            layer.output.dropout = layer.attention.output.dropout = self.dropout
        self.token = nn.Linear(width, width)
        self.tags = nn.Linear(width, 3 * len(TAGS))
        self.classes = nn.Linear(width, len(classes()))
        self.comment = nn.Linear(2 * width, sum(COMMENT_OUTPUTS))
        # An issue with few examples borrows from its topic's. The two are added up when saved.
        self.topics = nn.Parameter(torch.zeros(len(TOPICS), width))
        self.topic_of = torch.tensor([TOPICS.index(topic_of(name)) for name in classes()])

    def _class_weights(self) -> torch.Tensor:
        return self.classes.weight + self.topics[self.topic_of]

    def forward(self, ids: torch.Tensor, mask: torch.Tensor) -> Outputs:
        encoded = self.classifier.bert(input_ids=ids, attention_mask=mask)
        hidden = self.dropout(encoded.last_hidden_state)
        token = functional.gelu(self.token(hidden))
        strongest = token.masked_fill(~mask[..., None], -1).amax(1)
        # A token's tag hears from its two neighbours, which sharpens a remark's ends.
        before, own, after = (self.tags(token) * mask[..., None]).chunk(3, -1)
        return Outputs(
            self.classifier.classifier(encoded.pooler_output),
            self.comment(torch.cat([token[:, 0], strongest], -1)),
            own + before.roll(1, 1) + after.roll(-1, 1),
            functional.linear(hidden, self._class_weights(), self.classes.bias),
        )

    def save(self, folder: Path) -> None:
        """The heads have a file of their own, which `transformers` and fine-tuning pass over."""
        half = {name: weight.half() for name, weight in self.classifier.state_dict().items()}
        self.classifier.save_pretrained(folder, state_dict=half)
        weights = self.state_dict() | {"classes.weight": self._class_weights().detach()}
        heads = {
            f"{name}.{part}": weights[f"{name}.{part}"].half()
            for name in ("token", "tags", "classes", "comment")
            for part in ("weight", "bias")
        }
        save_file(heads, folder / HEADS_FILE, {"classes": " ".join(classes())})
