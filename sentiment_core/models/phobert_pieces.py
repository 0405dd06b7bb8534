"""PhoBERT's byte-pair encoding. That of transformers takes seconds to import, and is slow."""

import json
from itertools import pairwise
from pathlib import Path

_START, _END, _UNKNOWN = 0, 2, 3


class PhobertPieces:
    def __init__(self, folder: Path) -> None:
        merges, vocabulary = (
            (folder / name).read_text(encoding="utf-8").rstrip("\n").split("\n")
            for name in ("bpe.codes", "vocab.txt")
        )
        self._ranks = {line.rpartition(" ")[0]: rank for rank, line in enumerate(merges)}
        self._ids = {"<s>": _START, "<pad>": 1, "</s>": _END, "<unk>": _UNKNOWN}
        for line in vocabulary:
            self._ids[line[: line.rindex(" ")]] = len(self._ids)
        if (added := folder / "added_tokens.json").is_file():
            self._ids |= json.loads(added.read_bytes())

    def encode(self, word: str, framed: bool) -> list[int]:
        # A capital stays only where PhoBERT knows the word with it: Hà_Nội, but not Tệ.
        forms = map(self.spell, dict.fromkeys([word, word.lower()]))
        ids = min(forms, key=lambda ids: (_UNKNOWN in ids, len(ids)))
        if _UNKNOWN in ids and "_" in word:
            ids = [id for part in word.replace("_", " ").split() for id in self.encode(part, False)]
        ids = [id for id in ids if id != _UNKNOWN]
        return [_START, *ids, _END] if framed else ids

    def spell(self, text: str) -> list[int]:
        """The ids that transformers gives."""
        pieces = (piece for word in text.split() for piece in self._pieces(word))
        return [self._ids.get(piece, _UNKNOWN) for piece in pieces]

    def _pieces(self, word: str) -> list[str]:
        parts = [*word[:-1], f"{word[-1]}</w>"]
        while known := [pair for pair in map(" ".join, pairwise(parts)) if pair in self._ranks]:
            first, second = min(known, key=self._ranks.__getitem__).split(" ")
            merged: list[str] = []
            for part in parts:
                if part == second and merged and merged[-1] == first:
                    merged[-1] += part
                else:
                    merged.append(part)
            parts = merged
        return [*(f"{part}@@" for part in parts[:-1]), parts[-1].removesuffix("</w>")]
