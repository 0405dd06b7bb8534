import re
import shlex
from pathlib import Path

import pytest
from typer.main import get_command

from langnghe.cli import app_for

ROOT = Path(__file__).parents[2]


def example(language, page="cli.md"):
    page = (ROOT / "docs" / page).read_text(encoding="utf-8")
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


def test_the_readers_example_runs(battery_reader):
    names = {}
    code = example("python", "ask.md").replace(
        "deepset/xlm-roberta-base-squad2", battery_reader.as_posix()
    )
    exec(code, names)
    assert names["answer"].text == "2 ngày"


def test_every_command_in_the_manual_has_the_options_that_it_is_shown_with():
    pages = "\n".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/*.md"))
    lines = re.findall(r"^langnghe (.*)", pages, re.MULTILINE)
    assert len(lines) > 15
    for line in lines:
        words = shlex.split(line, comments=True)
        command = get_command(app_for(words[0]))
        while hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        known = {name for option in command.params for name in option.opts + option.secondary_opts}
        assert {word for word in words if word.startswith("-")} <= known, line


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_topic_example_runs():
    names = {}
    exec(example("python", "topics.md"), names)
    [found] = names["finder"].find(["giao nhanh, nắp xấu"])
    assert found.items() >= {"delivery": "positive", "Nắp chai": "negative"}.items()
