"""`rmwidgets build`: the kit as plain files, with Python running in the reader's browser."""
