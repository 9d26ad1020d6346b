"""The port of matlab_reference/functions: one module for each .m file, whose header gives every argument's shape.

Samples are rows, and a struct is a dict. Nothing here checks its input: the estimators do.
"""
