import random
import subprocess
import sys
import zipfile

import pytest
import xlsxwriter

from langnghe.ingest.files import MAX_COMMENT_CHARS, MAX_FILE_BYTES, Reason, open_table
from langnghe.ingest.files.limits import MAX_JSON_CHARS, MAX_LINE_CHARS, MAX_UNPACKED_BYTES
from sentiment_core.errors import UserError

# The cap comes after the imports, which reserve address space that they never use.
CAPPED = """
import resource, sys
from pathlib import Path
from langnghe.ingest.files import open_table
from sentiment_core.errors import UserError
used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 400_000_000,) * 2)
for name in sys.argv[1:]:
    try:
        open_table(Path(name))
        print("opened")
    except UserError as error:
        print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
def test_input_past_a_limit_is_refused_under_a_memory_cap(save, tmp_path):
    with save("", "large.csv").open("wb") as stream:
        stream.truncate(MAX_FILE_BYTES + 1)
    with (
        zipfile.ZipFile(tmp_path / "packed.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as z,
        z.open("xl/sharedStrings.xml", "w") as part,
    ):
        for _ in range(MAX_UNPACKED_BYTES // 2**20 + 1):
            part.write(b" " * 2**20)
    with xlsxwriter.Workbook(tmp_path / "sparse.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "comment")
        sheet.write("XFD1048576", "x")
    save("[" * 100_000, "deep.json")
    save('{"a":' * 40 + "1" + "}" * 40, "nested.jsonl")
    save('{"text": "' + "a" * MAX_JSON_CHARS + '"}', "value.json")
    save("a" * (MAX_LINE_CHARS + 1), "line.txt")
    save([["a"] * 3000] * 5, "wide.csv")
    expected = {
        "large.csv": "larger than 1000 MB",
        "packed.xlsx": "unpacks to more than 500 MB",
        "sparse.xlsx": "spans more than",
        "deep.json": "nested more than",
        "nested.jsonl": "nested more than",
        "value.json": "longer than",
        "line.txt": "a line of more than",
        "wide.csv": "more than 2000 columns",
    }
    command = [sys.executable, "-c", CAPPED, *(tmp_path / name for name in expected)]
    messages = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    for message, cause in zip(messages.splitlines(), expected.values(), strict=True):
        assert cause in message


def test_a_comment_at_the_limit_is_kept_and_a_longer_one_rejected(read):
    sizes = [MAX_COMMENT_CHARS, MAX_COMMENT_CHARS + 1, 3_000_000, 1]
    result = read(
        [["text", "rating"], *(["ơ, " * (n // 3) + "a" * (n % 3 or 3), 5] for n in sizes)]
    )
    assert list(map(len, result.texts)) == [MAX_COMMENT_CHARS, 1]
    assert result.rejected == [(3, Reason.TOO_LONG), (4, Reason.TOO_LONG)]
    assert f"{MAX_COMMENT_CHARS:,}" in Reason.TOO_LONG


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx", "a.json"])
@pytest.mark.parametrize(
    "content",
    [
        b"",
        b" \r\n\r\n",
        random.Random(1).randbytes(3000),
        b"PK\x03\x04 cut short",
        b"PAR1 cut short",
        b"\xd0\xcf\x11\xe0 cut short",
        b"%PDF-1.7\n1 0 obj",
        "text,rating\nHàng đẹp,5".encode("utf-16-le"),
    ],
    ids=range(8),
)
def test_empty_and_unreadable_files(save, name, content):
    with pytest.raises(UserError, match=f"{name} (has no rows|cannot be read)"):
        open_table(save(content, name))


@pytest.mark.parametrize(
    "start",
    [
        "<html>",
        '<meta charset="utf-8">',
        "<?xml version='1.0'?>",
        "MIME-Version: 1.0",
        "<h1>A</h1>",
    ],
)
def test_a_web_page_saved_as_xls_is_named_with_the_remedy(save, start):
    with pytest.raises(UserError, match=r"web page.*Excel Workbook"):
        open_table(save(f"{start}\n<table>\n<tr><td>Áo đẹp, rẻ</td></tr>\n</table>", "a.xls"))


def test_a_damaged_workbook_is_read_or_refused(save):
    whole = save([["comment", "rating"], ["Áo đẹp", 5]], "whole.xlsx").read_bytes()
    rng, refused = random.Random(1), 0
    for _ in range(150):
        damaged = bytearray(whole)
        damaged[rng.randrange(len(whole))] ^= rng.randrange(1, 256)
        try:
            assert open_table(save(bytes(damaged), "a.xlsx")).columns == ["comment", "rating"]
        except UserError:
            refused += 1
    assert refused


def test_a_missing_file_or_a_folder(tmp_path):
    for path in (tmp_path / "nowhere.csv", tmp_path):
        with pytest.raises(UserError, match="no file called"):
            open_table(path)
