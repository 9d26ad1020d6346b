"""Whether the port matches. It is decided here, and nothing that comes after can make or unmake a match."""
