"""What a build takes along for a user's own notebooks, and the errors that stop it."""

import re
import shutil

import pytest

from rmwidgets.publish import licences
from rmwidgets.publish.needs import Needs
from rmwidgets.serve.command import build
from rmwidgets.site.pages import Site

from ..servers import write_notebook

pytestmark = pytest.mark.skipif(not shutil.which("npm"), reason="Node.js is not on PATH")


def test_only_imported_modules_and_named_files_are_included(tmp_path):
    write_notebook(tmp_path / "index.ipynb", "# Ours", "import our_rules\nopen('motto.txt')")
    for name, text in {"our_rules.py": "import segno", "motto.txt": "", "secret.txt": ""}.items():
        (tmp_path / name).write_text(text)
    needs = Needs(tmp_path, Site(tmp_path, "/"))
    assert (set(needs.files), set(needs.wheels)) == ({"our_rules.py", "motto.txt"}, {"segno"})
    assert re.search(r"segno-.*LICENSE", licences.notices(needs.wheels.values(), {}))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def later():\n    import psutil", "index.ipynb: It needs psutil, which cannot come along"),
        ("import no_such_package", "no-such-package, which cannot come along, as it is not installed"),
        ("%matplotlib inline", "“%matplotlib inline” is not plain Python"),
        ("1 / 0", "does not run in a browser. ZeroDivisionError"),
    ],
    ids=["no browser wheel", "not installed", "magic", "exception"],
)
def test_build_error_names_its_cause(tmp_path, source, message):
    write_notebook(tmp_path / "index.ipynb", "# Ours", source)
    with pytest.raises(SystemExit, match=re.escape(message)):
        build([str(tmp_path / "out"), str(tmp_path)])
    assert not (tmp_path / "out").exists()
