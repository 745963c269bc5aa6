"""What runs inside Pyodide: in a reader's browser, and under Node while the site is built."""
