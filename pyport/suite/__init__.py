"""The shipped pairs, their inputs, and the published defects."""
