"""A build publishes only the files that a page uses, and lists them."""

import nbformat

from rmwidgets.publish.building import list_published_inputs
from rmwidgets.publish.bundle import ROOT
from rmwidgets.publish.needs import Needs
from rmwidgets.site.pages import Site

MARKDOWN = """![](a.png) [Map](b.png) <img srcset="c.png 2x"> <p style="background: url(d.png)">Text</p>

<!-- ![](secret.png) <img src="secret.png"> -->

Plain text (secret.png), `Image("secret.png")` <style>/* url(secret.png) */</style>

[//]: # (secret.png)
"""
CODE = """# Image("secret.png")
'secret.txt'
def show():
    '''Image("secret.png")'''
    return open("notes.txt"), '<img src="e.png"><!-- <img src="secret.png"> -->'
"""


def write_notebook(directory, *cells):
    nbformat.write(nbformat.v4.new_notebook(cells=list(cells)), directory / "index.ipynb")


def test_file_named_only_in_a_comment_is_not_published(tmp_path):
    used_names = ["a.png", "b.png", "c.png", "d.png", "e.png", "notes.txt"]
    for name in (*used_names, "secret.png", "secret.txt"):
        (tmp_path / name).touch()
    write_notebook(tmp_path, nbformat.v4.new_markdown_cell(MARKDOWN), nbformat.v4.new_code_cell(CODE))
    site = Site(tmp_path, ROOT)
    assert list_published_inputs(site, Needs(tmp_path, site), "Friday", is_custom=True) == {
        "Notebooks": ["index.ipynb"],
        "Files": used_names,
        "Rulebook": ["Friday"],
    }


def test_cell_with_a_magic_can_reference_a_picture(tmp_path):
    write_notebook(tmp_path, nbformat.v4.new_code_cell('%%html\n<img src="a.png"><!-- <img src="b.png"> -->'))
    assert list(Site(tmp_path, "/").pictures) == ["a.png"]
