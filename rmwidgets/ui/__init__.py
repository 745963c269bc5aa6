"""Sliders and panels: the only importer of ipywidgets."""
