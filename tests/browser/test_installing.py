"""The product as it installs elsewhere: from a wheel and from a git URL, with no extras."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.driving import button, expect_none, metric, new_page, server, upload

ROOT = Path(__file__).parents[2]


def run(*command, **options):
    subprocess.run(list(map(str, command)), check=True, **options)


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    if not os.environ.get("CI"):
        pytest.skip("it installs every dependency from the network; set CI=1 to run it")
    folder = tmp_path_factory.mktemp("installing")
    left_out = shutil.ignore_patterns(".venv", ".git", "__pycache__", ".*_cache")
    clone = shutil.copytree(ROOT, folder / "clone", ignore=left_out)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    for arguments in (["init"], ["add", "."], [*identity, "commit", "-m", "Everything"]):
        run("git", *arguments, cwd=clone, stdout=subprocess.DEVNULL)
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", folder, clone)
    venv.create(folder / "env", with_pip=True)
    yield folder, {"wheel": next(folder.glob("*.whl")), "git": f"git+{clone.as_uri()}"}
    shutil.rmtree(folder, ignore_errors=True)


def test_an_installed_copy_opens_the_whole_dashboard(
    sources, browser, no_hub, write_csv, monkeypatch
):
    folder, targets = sources
    programs = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
    for way, target in targets.items():
        run(programs / "pip", "install", "--quiet", "--no-compile", target, cwd=folder)
        monkeypatch.setenv("LANGNGHE_HOME", str(folder / way))
        command = (programs / "langnghe", "serve", "--port")
        with server(command, python=(), cwd=folder / "env") as address:
            page = new_page(browser, locale="vi-VN")
            page.set_default_timeout(90_000)
            page.goto(address)
            first = page.get_by_test_id("stBaseButton-primary")
            first.wait_for()
            expect(first).to_have_css("background-color", "rgb(15, 118, 110)")
            button(page, "dữ liệu mẫu").click()
            page.locator(".js-plotly-plot").wait_for()
            page.close()

            page = new_page(browser, locale="en-US")
            page.goto(f"{address}/import")
            upload(page, write_csv([{"content": "sản phẩm rất tốt"}, {"content": "quá tệ"}]))
            button(page, "See the overview").click()
            expect(metric(page, "Comments")).to_have_text("2")
            for path in (
                "why",
                "comments",
                "compare",
                "ask",
                "try",
                "issues",
                "models",
                "settings",
            ):
                page.goto(f"{address}/{path}")
                page.get_by_role("heading", level=1).wait_for()
                expect_none(page.get_by_text("Something went wrong"))
            page.close()
        run(programs / "pip", "uninstall", "--quiet", "--yes", "langnghe", cwd=folder)
