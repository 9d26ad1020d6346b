"""Ports of `matlab_reference/scripts`. Importing one runs it."""
