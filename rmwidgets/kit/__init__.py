"""What every calculator gets: results, views, links, sweeps, solving and comparing."""
