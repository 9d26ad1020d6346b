"""The bug regression report: terminal, JSON and HTML."""
