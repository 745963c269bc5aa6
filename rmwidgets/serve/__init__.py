"""The command, and the Voila server behind it."""
