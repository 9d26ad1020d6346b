"""Measuring a model's accuracy on labelled samples: the splits, the choice of model and the run."""
