"""Ports of the stand-ins for MATLAB toolbox functions."""
