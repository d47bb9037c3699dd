"""Plain Python, with no Django: bots, analysis, formats, rosters, clocks, Elo and length."""
