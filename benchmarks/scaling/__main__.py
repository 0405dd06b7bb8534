"""How the heavy work uses a machine's cores and GPU.

python -m benchmarks.scaling DATA WORKSPACES [--before CHECKOUT] [--only PART ...]

WORKSPACES is what `benchmarks.workspaces` wrote; it stays as it is. CHECKOUT is an older one.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.scaling.probes import Figures
from sentiment_core.models.device import core_count, scoring_device

Rows = Iterator[tuple[str, str]]
HERE = Path(__file__).parents[2]
PARTS = ("importing", "scoring", "preparing", "exporting", "undoing")


class Bench:
    def __init__(self, data: Path, workspaces: Path, before: Path | None, scratch: Path) -> None:
        self.data, self.workspaces, self.scratch = data, workspaces, scratch
        self.reviews = workspaces / "reviews.csv"
        self.checkouts = {"now": HERE} | ({"before": before.resolve()} if before else {})

    def probe(
        self, *arguments: object, cores: int = 0, checkout: Path = HERE, gpu: bool = False
    ) -> Figures:
        settings = {
            "PYTHONPATH": str(checkout),
            "LANGNGHE_HOME": str(self.scratch / "home"),
            "LOKY_MAX_CPU_COUNT": str(cores or core_count()),
            "OMP_NUM_THREADS": str(cores or core_count()),
            "TRANSFORMERS_VERBOSITY": "error",
        } | ({} if gpu else {"CUDA_VISIBLE_DEVICES": ""})
        command = [sys.executable, "-P", str(Path(__file__).with_name("probes.py"))]
        printed = subprocess.check_output(
            [*command, *map(str, arguments)], env=os.environ | settings
        )
        return dict(json.loads(printed))

    def importing(self) -> Rows:
        began = time.perf_counter()
        stages = self.probe("importing", self.reviews)
        seconds, cpu = time.perf_counter() - began, stages.pop("cpu")
        yield (
            f"import with `compact`, {core_count()} cores",
            f"{seconds:.0f} s ({cpu:.0f} s of CPU)",
        )
        yield "its stages", ", ".join(f"{stage} {took:.1f} s" for stage, took in stages.items())
        yield (
            "its CPU time outside scoring, on one core",
            f"{(seconds - stages['score']) / cpu:.0%}",
        )

    def scoring(self) -> Rows:
        from benchmarks.models.rivals import phobert_without_weights

        phobert = phobert_without_weights(self.data, self.scratch / "phobert")
        usual = self.probe("usual_pipeline", phobert, self.reviews, 100, "cpu", cores=2)["rate"]
        yield "`transformers.pipeline` on PhoBERT's shape, 2 cores", f"{usual:.1f} a second"
        for name, model, each in (("compact", "compact", 3000), ("phobert", phobert, 250)):
            for cores in sorted({1, 2, core_count()}):
                found = self.probe("scoring", model, self.reviews, each * cores, cores=cores)
                said = f"{found['rate']:,.0f} a second, {found['cpu_ms']:.1f} ms of CPU each"
                if cores == 1:
                    alone = found["rate"]
                else:
                    said += f", {found['rate'] / alone / cores:.2f} N"
                    said += f", {found['serial']:.1%} serial ({found['serial_ms']:.2f} ms)"
                if cores == 2:
                    said += f", {found['rate'] / usual:.1f} times the pipeline"
                yield f"`{name}`, {cores} core(s)", said
        if scoring_device() == "cpu":
            yield "PhoBERT's shape on a GPU", "there is none here"
            return
        usual = self.probe("usual_pipeline", phobert, self.reviews, 4000, "cuda", gpu=True)["rate"]
        ours = self.probe("scoring", phobert, self.reviews, 50_000, gpu=True)["rate"]
        yield (
            "PhoBERT's shape on the GPU",
            f"{ours:,.0f} a second, {ours / usual:.1f} times the pipeline",
        )

    def preparing(self) -> Rows:
        tokenizer = self.data / "phobert-base-no-weights"
        for when, checkout in self.checkouts.items():
            found = self.probe(
                "preparing", tokenizer, self.reviews, 5000, cores=1, checkout=checkout
            )
            said = f"{found['rate']:,.0f} a second, ids {int(found['ids']) % 16**8:08x}"
            yield f"preparing PhoBERT's text, one core, {when}", said

    def exporting(self) -> Rows:
        return self._on_a_copy("export to .xlsx", 100_000, "exporting", self.scratch / "out.xlsx")

    def undoing(self) -> Rows:
        return self._on_a_copy("undo of 1,000 rows", 1_000_000, "undoing", self.reviews, 1000)

    def _on_a_copy(self, what: str, size: int, *arguments: object) -> Rows:
        for when, checkout in self.checkouts.items():
            shutil.rmtree(self.scratch / "home", ignore_errors=True)
            shutil.copytree(self.workspaces / str(size), self.scratch / "home")
            found = self.probe(*arguments, checkout=checkout)
            yield (
                f"{what} at {size:,}, {when}",
                f"{found['seconds']:.1f} s ({found['cpu']:.1f} s of CPU)",
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("workspaces", type=Path)
    parser.add_argument("--before", type=Path)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    given = parser.parse_args()
    print("| what | measured |\n| --- | --- |")
    for part in given.only:
        with TemporaryDirectory() as scratch:
            bench = Bench(given.data, given.workspaces, given.before, Path(scratch))
            for what, measured in getattr(bench, part)():
                print(f"| {what} | {measured} |", flush=True)


if __name__ == "__main__":
    main()
