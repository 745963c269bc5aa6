import inspect
import pydoc
import subprocess
import sys

import rmwidgets as rm

from ..refresh_stub import STUB, stub
from ..servers import ROOT


def test_the_stub_is_current():
    assert STUB.read_text(encoding="utf-8") == stub(), "Run python -m tests.refresh_stub"


def test_mypy_accepts_the_right_calls_and_refuses_the_wrong():
    right = [
        "rm.attack(ob=75, points_per_die=15).odds.at_least(3) + 1",
        "rm.attack(medium_die='2d6')",
        "rm.rule('x')",
    ]
    wrong = [
        "rm.atack()",
        "rm.attack(ob='x')",
        "rm.duel(a_obb=3)",
        "rm.attack(size='big')",
        "rm.attack().sentense",
    ]
    code = "\n".join(["import rmwidgets as rm", *right, *wrong])
    # These options differ from the project's, so a shared cache would be invalidated on every run.
    options = ["--config-file=", "--ignore-missing-imports", "--cache-dir=.mypy_cache/public-api"]
    command = [sys.executable, "-m", "mypy", *options, "-c", code]
    said = subprocess.run(command, capture_output=True, text=True, cwd=ROOT).stdout
    lines = {
        int(line.split(":")[1])
        for line in said.splitlines()
        if line.startswith("<string>") and "error" in line
    }
    assert lines == set(range(2 + len(right), 2 + len(right) + len(wrong)))


def test_help_and_shift_tab_show_the_inputs():
    assert str(inspect.signature(rm.attack)).startswith("(ob=75, db=30, at=8, size='medium'")
    assert "at: AT. Armor type" in pydoc.render_doc(rm.attack, renderer=pydoc.plaintext)
