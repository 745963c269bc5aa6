"""One fight at the table, move by move. It plays by `rules.fight`, and keeps plain values."""
