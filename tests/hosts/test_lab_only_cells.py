"""Voila and its server extension omit `lab-only` cells, with no config but the installed template."""

import re

import nbformat
import pytest

from rmwidgets.site.folders import LESSONS

from ..servers import JUPYTER_TOKEN, fetch_url, start_jupyter, start_voila

TAGS = ("lab-only", "draft", "other")
REMOVE_DRAFTS = "--TagRemovePreprocessor.remove_cell_tags=draft"


def write_tagged_notebook(directory, metadata):
    """Write tagged.ipynb, in which each cell prints its tag."""
    cells = [nbformat.v4.new_code_cell(f"print('Tagged {tag}')", metadata={"tags": [tag]}) for tag in TAGS]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), directory / "tagged.ipynb")


def fetch_visible_tags(server, route):
    """Return the tags that the page shows, after checking that its scripts load."""
    status, text, _ = fetch_url(f"{server.url}/{route}/tagged.ipynb?token={JUPYTER_TOKEN}")
    assert status == 200, server.log.read_text()
    for script in re.findall(r'<script[^>]* src="(/[^"]+)"', text):
        assert fetch_url(f"{server.url}{script}")[0] == 200, script
    return [tag for tag in TAGS if f"Tagged {tag}" in text]


@pytest.fixture
def notebook_directory(tmp_path):
    """A directory whose tagged.ipynb has the metadata of a lesson."""
    lesson = nbformat.read(LESSONS / "00-index.ipynb", as_version=4)
    write_tagged_notebook(tmp_path, lesson.metadata)
    return tmp_path


def test_every_lesson_selects_the_template():
    metadata = {path.name: nbformat.read(path, as_version=4).metadata for path in LESSONS.glob("*.ipynb")}
    assert metadata
    assert [name for name in metadata if metadata[name].get("voila") != {"template": "rmwidgets"}] == []


@pytest.mark.parametrize(
    "options", [[], pytest.param(["--preheat_kernel=True"], marks=pytest.mark.other_hosts)], ids=str
)
def test_voila_removes_lab_only_cells_and_user_tags(notebook_directory, options):
    with start_voila(notebook_directory, REMOVE_DRAFTS, *options) as server:
        assert fetch_visible_tags(server, "voila/render") == ["other"]


@pytest.mark.other_hosts
@pytest.mark.parametrize("module", ["jupyter_server", "jupyterlab"])
def test_server_extension_removes_lab_only_cells_but_export_keeps_them(notebook_directory, module):
    with start_jupyter(module, f"--ServerApp.root_dir={notebook_directory}", REMOVE_DRAFTS) as server:
        assert fetch_visible_tags(server, "voila/render") == ["other"]
        assert fetch_visible_tags(server, "nbconvert/markdown") == ["lab-only", "other"]


@pytest.mark.other_hosts
def test_template_option_applies_to_notebook_without_metadata(tmp_path):
    write_tagged_notebook(tmp_path, {})
    options = [f"--ServerApp.root_dir={tmp_path}", "--VoilaConfiguration.template=rmwidgets"]
    with start_jupyter("jupyter_server", *options) as server:
        assert fetch_visible_tags(server, "voila/render") == ["draft", "other"]
