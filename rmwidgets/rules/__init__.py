"""The rules: the base game, one module per rule set, and the Rulebook."""
