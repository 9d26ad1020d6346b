"""The result of `pyport evaluate`, for the terminal, as JSON and as a page."""
