"""Stands in for IPython in a browser, where it would add megabytes. ipywidgets needs only this."""


def get_ipython() -> None:
    return None
