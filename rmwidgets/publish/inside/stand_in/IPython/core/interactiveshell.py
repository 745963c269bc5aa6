"""Part of the stand-in for IPython."""


class InteractiveShell:
    """The Output widget imports it."""
