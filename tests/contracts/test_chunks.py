"""`site/chunks.py` identifies every chunk of the installed bundles, and rejects what it cannot identify."""

import pytest

from rmwidgets.site.assets import EXTENSIONS, _files
from rmwidgets.site.chunks import find_extension_chunks, find_voila_chunks
from rmwidgets.terms.errors import InputError

FILELESS_CHECK = "if(/^(18(2|3))$/.test(t))e[t]=0;"


def create_voila_files(directory, source):
    (directory / "voila.js").write_text(source + FILELESS_CHECK)
    return {f"voila/{name}": directory / name for name in ("voila.js", "7.voila.js", "2000.voila.js")}


def test_voila_chunks_are_identified():
    assert find_voila_chunks(_files([]))


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_widget_extension_chunks_are_identified(extension):
    assert find_extension_chunks(_files([extension]), extension)


def test_exponent_id_is_resolved_and_fileless_id_is_omitted(tmp_path):
    files = create_voila_files(tmp_path, "x.e(2e3),x.e(182),x.e(7),x.e(7)")
    assert [path.name for path in find_voila_chunks(files)] == ["2000.voila.js", "7.voila.js"]


@pytest.mark.parametrize(
    ("source", "expected_message"),
    [
        ('x.e(7),x.e("vendors")', 'not "vendors"'),
        ("x.e(7),x.e(0x10)", "not 0x10"),
        ("x.e(7),x.e(18)", r"18\.voila\.js is missing"),
        ("x.ensureChunk(7)", "requests no chunk"),
    ],
)
def test_unidentified_voila_chunk_is_an_error(tmp_path, source, expected_message):
    with pytest.raises(InputError, match=expected_message):
        find_voila_chunks(create_voila_files(tmp_path, source))


@pytest.mark.parametrize(
    ("filenames", "expected_message"),
    [
        (["7.ab.js", "vendors.ab.js"], r"not vendors\.ab\.js"),
        (["7.ab.js", "@scope/controls.ab.js"], r"not @scope/controls\.ab\.js"),
        (["remoteEntry.ab.js", "style.js"], "no chunk file"),
    ],
)
def test_unidentified_extension_chunk_is_an_error(tmp_path, filenames, expected_message):
    files = {f"extensions/example/static/{name}": tmp_path / name for name in filenames}
    with pytest.raises(InputError, match=expected_message):
        find_extension_chunks(files, "example")
