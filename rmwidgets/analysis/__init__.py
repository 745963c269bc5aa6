"""Questions about the rules: odds, duels, battles, the fit to a table."""
