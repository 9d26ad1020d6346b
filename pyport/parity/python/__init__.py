"""The Python side: instrument the port, run it, and replay the free choices of the reference."""
