"""A MATLAB reference, its line-faithful Python port, and the harness that checks one against the other."""
