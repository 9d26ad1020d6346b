"""From what the two sides end with to an outcome for each result. Nothing here runs either side."""
