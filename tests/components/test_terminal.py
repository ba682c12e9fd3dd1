"""No command lets a user's text act on the terminal."""

import re
import sys
import unicodedata
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from components.cli import main
from components.terminal import plain
from tests.components.test_lesson_files import saying

CODES = "\x1b]0;x\x07\x9b2J\u202e"
RAW = re.compile("[\x1b\x07\x9b\u202e]")


@given(st.text(st.characters(max_codepoint=0xFF)))
def test_no_control_character_is_left(text):
    left = plain(text).replace("\r\n", "")
    assert {each for each in left if unicodedata.category(each) == "Cc"} <= {"\t", "\n"}


def test_any_script_is_kept():
    assert plain(text := "élm\tвсё 鸟 می\u200cروم\n") == text


def test_commands_spell_the_codes_out_and_data_keeps_them(tmp_path, monkeypatch, capsys):
    def shown(*command):
        try:
            main(command)
        except SystemExit as end:
            return "".join(capsys.readouterr()) + str(end)
        return "".join(capsys.readouterr())

    monkeypatch.chdir(tmp_path)
    rows = "".join(f"{n},{n % 3},{'ab'[n > 9]}{CODES}z\n" for n in range(20))
    Path("t.csv").write_text(f"x,y,kind\n{rows}", "utf-8")
    Path(f"{CODES}.toml").write_text(saying(r"$\nope$"), "utf-8")
    said = [
        shown("fit", "t.csv", "--out", "model.json"),
        shown("fit", f"{CODES}.csv"),
        shown("fit", "t.csv", CODES),
        shown("lessons", "check", "."),
        shown("grade", "."),
    ]
    assert f"a{CODES}z" in shown("predict", "model.json", "t.csv")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    for text in (*said, shown("predict", "model.json", "t.csv")):
        assert r"\x1b]0;x\x07" in text
        assert not RAW.search(text)
