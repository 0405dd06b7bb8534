from pathlib import Path
from string import Formatter

from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po

from langnghe.ingest.files import Reason
from langnghe.language.translation import LOCALES

ROOT = Path(__file__).parents[2]


def messages_in_source():
    folders = ("pages", "langnghe", "db", "sentiment_core")
    files = [ROOT / "app.py", *(path for name in folders for path in (ROOT / name).rglob("*.py"))]
    # The command line speaks English.
    shown = [path for path in files if "cli" not in path.relative_to(ROOT).parts]
    keywords = dict.fromkeys(("_", "if_any", "UserError", "NotFound", "HubUnavailable"))
    found = {item[1] for path in shown for item in extract_from_file("python", path, keywords)}
    return found | {reason.value for reason in Reason}


def fields(template):
    return {field for _, field, _, _ in Formatter().parse(template) if field}


def test_every_message_has_its_vietnamese_with_the_same_fields():
    with (LOCALES / "vi.po").open("rb") as file:
        vietnamese = {m.id: m.string for m in read_po(file) if m.id and m.string}
    assert set(vietnamese) == messages_in_source()
    for english, translated in vietnamese.items():
        assert fields(translated) == fields(english), english
