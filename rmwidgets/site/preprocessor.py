"""The nbconvert preprocessor that the Voila template `rmwidgets` registers in its conf.json."""

from typing import Any

from nbconvert.preprocessors import Preprocessor
from nbformat import NotebookNode

from .pages import LAB_ONLY


class LabOnlyCellRemover(Preprocessor):
    """Remove the cells tagged `lab-only`, before Voila executes the notebook.

    A TagRemovePreprocessor in conf.json would not do: the user's `remove_cell_tags` would replace its tags.
    """

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        nb.cells = [cell for cell in nb.cells if LAB_ONLY not in cell.metadata.get("tags", ())]
        return nb, resources
