"""Check a Python port against a MATLAB reference, step by step."""
