"""Rosters, attack tables, rulebooks and fights, read from bytes and written as text."""
