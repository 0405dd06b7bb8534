"""How far a training has come, and how it went."""

from dataclasses import dataclass, field
from statistics import fmean

from sentiment_core.training.metrics import Figures

_POINTS = 60


@dataclass(frozen=True)
class Epoch:
    number: int
    step: int
    loss: float
    validation_loss: float
    figures: Figures


@dataclass
class History:
    steps: int
    """As many as are planned; an early stop takes fewer."""
    losses: list[float] = field(default_factory=list)
    epochs: list[Epoch] = field(default_factory=list)

    @property
    def best(self) -> Epoch:
        """On a few dozen comments F1 often ties, and then the loss decides."""
        return max(self.epochs, key=lambda e: (e.figures.macro_f1, -e.validation_loss))

    def end_epoch(self, validation_loss: float, figures: Figures) -> None:
        loss = fmean(self.losses[self.epochs[-1].step if self.epochs else 0 :])
        self.epochs.append(
            Epoch(len(self.epochs) + 1, len(self.losses), loss, validation_loss, figures)
        )

    def has_stalled(self, patience: int) -> bool:
        return bool(self.epochs) and len(self.epochs) - self.best.number >= patience

    def curves(self) -> dict[str, list[tuple[int, float]]]:
        """(step, value) pairs; the loss is averaged down to fewer of them."""
        width = max(1, self.steps // _POINTS)
        ends = range(width, len(self.losses) + 1, width)
        return {
            "loss": [(end, fmean(self.losses[end - width : end])) for end in ends],
            "f1": [(epoch.step, epoch.figures.macro_f1) for epoch in self.epochs],
        }
