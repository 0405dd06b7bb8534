"""What a training can be told, and what suits each kind of base."""

from dataclasses import dataclass

from sentiment_core.models.checkpoint import Checkpoint

EMBEDDING = "embedding"
"""The base that is built from the examples themselves."""


@dataclass(frozen=True)
class Settings:
    epochs: int = 3
    learning_rate: float = 3e-5
    batch_size: int = 32
    weight_decay: float = 0.01
    patience: int = 2
    """Training stops after this many epochs in a row that are no better than the best."""
    seed: int = 0
    rehearse: bool = True
    """Whether a base that already classifies is reminded of what it knew."""


def is_small(base: Checkpoint) -> bool:
    return bool(base.config.get("num_hidden_layers", base.config.get("n_layer", 12)) <= 4)


def usual_settings(base: Checkpoint) -> Settings:
    if base.config.get("n_layer") == 0:
        return Settings(epochs=10, learning_rate=1e-2)
    if is_small(base):
        return Settings(epochs=4, learning_rate=2e-4)
    # PhoBERT's is the published recipe.
    return Settings(learning_rate=1e-5) if base.is_phobert else Settings()
