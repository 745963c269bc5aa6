"""What `serve/`, `site/` and `page/host.py` assume of Voila's Python."""

import inspect
from importlib import metadata
from unittest.mock import AsyncMock

import pytest
from jupyter_core.utils import run_sync
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import v4
from voila import handler, voila_kernel_manager
from voila.execute import VoilaExecutor
from voila.exporter import VoilaExporter
from voila.paths import collect_template_paths
from voila.utils import ENV_VARIABLE

from rmwidgets.publish.licences import NOTICE
from rmwidgets.site.assets import EXTENSIONS, Assets
from rmwidgets.site.preprocessor import LabOnlyCellRemover


def test_executor_takes_cell_resources_index_and_store_history(monkeypatch):
    cell = v4.new_code_cell("1")
    execute = AsyncMock(return_value=cell)
    monkeypatch.setattr(NotebookClient, "async_execute_cell", execute)
    executor = VoilaExecutor(v4.new_notebook(cells=[cell]))
    assert run_sync(executor.execute_cell)(cell, None, 3, False) is cell
    assert execute.call_args.args[:2] == (cell, 3)


def test_executor_propagates_cell_execution_error(monkeypatch):
    error = CellExecutionError("traceback", "ValueError", "example")
    monkeypatch.setattr(NotebookClient, "async_execute_cell", AsyncMock(side_effect=error))
    with pytest.raises(CellExecutionError):
        run_sync(VoilaExecutor(v4.new_notebook()).execute_cell)(v4.new_code_cell("1"), None, 0, False)


def test_executor_has_the_traits_that_the_server_sets():
    assert {"timeout", "record_timing", "log"} <= set(VoilaExecutor.class_trait_names())
    assert "self.kc.execute(" in inspect.getsource(NotebookClient.async_execute_cell)


@pytest.mark.parametrize(
    ("module", "name"),
    [(handler, "VOILA_PREHEAT"), (handler, "QUERY_STRING"), (voila_kernel_manager, "VOILA_PREHEAT")],
)
def test_voila_sets_kernel_environment_variable(module, name):
    assert getattr(ENV_VARIABLE, name) == name
    assert f"[ENV_VARIABLE.{name}] =" in inspect.getsource(module)


def test_page_config_lists_the_widget_extensions_and_their_entry_scripts():
    assets = Assets("/base/", EXTENSIONS, math=False)
    assert assets.page_config["baseUrl"] == "/base/"
    assert {extension["name"] for extension in assets.page_config["federated_extensions"]} == set(EXTENSIONS)
    assert {entry.removeprefix(f"{assets.url}/") for entry in assets.entries} <= set(assets.files)


def test_exporter_registers_the_preprocessor_in_the_template_conf():
    paths = collect_template_paths(["voila", "nbconvert"], "rmwidgets")
    exporter = VoilaExporter(template_paths=paths, template_name="rmwidgets")
    assert LabOnlyCellRemover in [type(item) for item in exporter._preprocessors if item.enabled]


def test_markdown_renderer_keeps_math_and_inlines_attachments():
    renderer = IPythonRenderer(escape=False, attachments={"a.png": {"image/png": "AAAA"}})
    html = MarkdownWithMath(renderer=renderer).render("$a*b*c$ ![](attachment:a.png)")
    assert "$a*b*c$" in html and "data:image/png;base64,AAAA" in html


@pytest.mark.parametrize("distribution", ["voila", "jupyterlab_widgets"])
def test_distribution_ships_a_license_file(distribution):
    assert any(
        ".dist-info/" in str(path) and NOTICE.search(str(path)) for path in metadata.files(distribution)
    )
