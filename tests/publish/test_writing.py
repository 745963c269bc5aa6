import pytest

import rmwidgets as rm
from rmwidgets.publish import fetching
from rmwidgets.publish.writing import RECORD, write


def held(out):
    return {
        path.relative_to(out).as_posix(): path.read_bytes()
        for path in out.rglob("*")
        if path.is_file() and path.name != RECORD
    }


def test_only_what_a_build_wrote_is_removed(tmp_path):
    write(tmp_path, {"index.html": b"1", "old/index.html": b"1", "assets/a.js": b"1"})
    for name in ("CNAME", "assets/mine.png"):
        (tmp_path / name).write_bytes(b"mine")
    write(tmp_path, {"index.html": b"2"})
    assert held(tmp_path) == {"index.html": b"2", "CNAME": b"mine", "assets/mine.png": b"mine"}
    assert not (tmp_path / "old").exists()


def test_anothers_file_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_bytes(b"my blog")
    with pytest.raises(rm.InputError, match="index.html, which no build wrote"):
        write(tmp_path, {"assets/a.js": b"1", "index.html": b"1"})
    assert held(tmp_path) == {"index.html": b"my blog"}


def test_a_record_cannot_reach_out_of_its_folder(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "diary.txt").write_bytes(b"mine")
    (tmp_path / "out" / RECORD).write_text("../diary.txt\n")
    write(tmp_path / "out", {})
    assert (tmp_path / "diary.txt").exists()


def test_a_wheel_with_another_hash_is_not_used(tmp_path, monkeypatch):
    monkeypatch.setenv("RMWIDGETS_CACHE", str(tmp_path))
    (tmp_path / "wheels" / "comm-1").mkdir(parents=True)
    (tmp_path / "wheels" / "comm-1" / "comm.whl").write_bytes(b"something else")
    monkeypatch.setattr(fetching, "_run", lambda *_: None)
    with pytest.raises(rm.InputError, match="pinned checksum"):
        fetching.fetch_wheels({"comm": ("1", "ab" * 32)})


def test_a_missing_npm_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("RMWIDGETS_CACHE", str(tmp_path))
    monkeypatch.setenv("PATH", "")
    with pytest.raises(rm.InputError, match="npm: It is not on PATH"):
        fetching.pyodide(tmp_path / "pyodide")
