"""Follow one run of the port along the trace of the reference."""
