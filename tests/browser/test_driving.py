import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.driving import button, new_page

TWO_RUNS = """<div data-test-script-state="running">
<button id="old">Campaigns</button><button onclick="this.id = 'clicked'">Campaigns</button></div>"""
END_RUN = """setTimeout(() => {
    old.remove(); document.querySelector('div').dataset.testScriptState = 'notRunning' }, 200)"""


def test_a_step_waits_until_the_last_runs_elements_are_gone(browser):
    with new_page(browser) as page:
        page.set_content(TWO_RUNS)
        assert button(page, "Campaigns").count() == 0
        page.evaluate(END_RUN)
        button(page, "Campaigns").click()
        expect(page.locator("#clicked")).to_be_visible()


@pytest.mark.parametrize(
    ("pattern", "remedy"),
    [
        (r"to_have_count\(0\)|to_be_hidden|not_to_be_(visible|attached)", "use expect_none"),
        (r"(?<!driving)\.new_page\(", "use driving.new_page"),
    ],
)
def test_no_browser_test_can_look_at_a_half_drawn_page(pattern, remedy):
    others = set(Path(__file__).parent.glob("test_*.py")) - {Path(__file__)}
    assert not [path.name for path in others if re.search(pattern, path.read_text("utf-8"))], remedy
