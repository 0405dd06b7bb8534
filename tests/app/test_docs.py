import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def example(language):
    page = (ROOT / "docs/cli.md").read_text(encoding="utf-8")
    return re.search(f"```{language}\n(.*?)```", page, re.DOTALL)[1]


def test_the_command_examples_run(cli, write_csv, tmp_path):
    write_csv([{"content": "giao hàng quá chậm", "date": "2025-03-14"}], "reviews.csv")
    printed = [
        cli(*shlex.split(line)[1:], cwd=tmp_path).stdout for line in example("sh").splitlines()
    ]
    assert '"negative": 1' in "".join(printed)


def test_the_library_example_runs(capsys):
    exec(example("python"))
    assert capsys.readouterr().out.startswith("positive")


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
