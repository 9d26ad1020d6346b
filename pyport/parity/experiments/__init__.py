"""Rerun a side with something changed, and read the two records as values that answer each other."""
