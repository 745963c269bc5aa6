"""How a fight runs, for any number of copies at once. The simulator runs thousands, and the tracker one.

Arrays have a row for each fighter and a column for each trial, and are kept flat. A *cell* is an index
into them: one fighter in one trial.
"""
