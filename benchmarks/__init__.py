"""Speed and accuracy beside other libraries. `python -m benchmarks --help` lists what can be measured."""
