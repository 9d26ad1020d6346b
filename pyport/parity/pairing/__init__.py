"""Decide from the two sources which function, variable, loop and statement stands for which."""
