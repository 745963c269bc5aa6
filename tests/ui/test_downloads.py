import csv
import io

import pytest

import rmwidgets as rm
from rmwidgets.page.page import page


@pytest.fixture
def downloads(monkeypatch):
    texts = []
    monkeypatch.setattr(page().line, "download", lambda _, text: texts.append(text))
    return texts


def download_rows(panel, downloads, view_index=0):
    panel.finish()
    panel.what_if._views._download(f"{view_index}.csv")
    return list(csv.DictReader(io.StringIO(downloads.pop())))


def test_sweep_over_weapon_lists_no_filled_input_as_fixed(downloads):
    page().rules.change({"tiny_die": 4})
    panel = rm.attack.widget().asking("sweep", x="weapon", x_values="dagger, long_bow")
    row = download_rows(panel, downloads)[0]
    assert (row["Weapon"], row["OB"], row["House rules"]) == ("Dagger", "75", "Tiny die: d4")
    assert not row.keys() & {"Weapon size", "Missile"}


@pytest.mark.parametrize(
    ("question", "view_index", "expected"),
    [
        ({"tool": "sweep", "y": "at", "y_values": "1, 2"}, 0, "Chance to hit, by OB and AT"),
        ({"tool": "sweep", "y": "at", "y_values": "1, 2", "draw": "lines"}, 0, "Chance to hit, by OB and AT"),
        ({"tool": "sweep", "pins": [{"db": 0}]}, 0, "Chance to hit, by OB"),
        ({"tool": "compare", "pins": [{"db": 0}]}, 0, "Chance to hit"),
        ({"tool": "compare", "pins": [{"db": 0}]}, 1, "Damage from one swing: Chance of at least this"),
    ],
)
def test_csv_names_its_figure(downloads, question, view_index, expected):
    panel = rm.attack.widget().asking(**question, x_values="50, 60")
    assert download_rows(panel, downloads, view_index)[0]["Figure"] == expected


def test_malformed_action_values_are_ignored(downloads):
    views = rm.attack.widget().answer.views
    for value in ("", "x", "-1", "-1.csv", "0.exe", "1.png", "0.csv.csv", "99.csv", "9" * 5000):
        views._download(value)
        views._roll_more(value)
    assert not downloads and not views._piles
