"""The MATLAB side: instrument the sources, run them in Octave, read back a trace."""
