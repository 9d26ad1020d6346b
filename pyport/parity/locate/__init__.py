"""Find where the port goes wrong, by giving it values of the reference and seeing what comes right.

The method is state replacement (Sumner and Zhang, "Comparative Causality", ICSE 2013). All that is guessed here, from
names, shapes and order, only chooses which experiment to run next.
"""
