"""The bug regressions: each published defect put back, caught and measured."""
