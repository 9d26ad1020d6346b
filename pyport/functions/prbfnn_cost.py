import numpy as np

from pyport.functions.held_out_cost import held_out_cost
from pyport.functions.prbfnn_fit import prbfnn_fit
from pyport.functions.prbfnn_predict import prbfnn_predict
from pyport.matlab import Struct, Vector


def prbfnn_cost(particle: Vector, folds: list[Struct], options: Struct) -> float:
    """Ours: the cross-validated cost of a learning rate, a momentum and a fuzzifier."""
    options = options | {"rate": particle[0]}  # a new dict: MATLAB passes a struct by value
    options["momentum"] = particle[1]
    options["m"] = particle[2]
    costs = np.zeros(len(folds))
    for i in range(len(folds)):
        model = prbfnn_fit(folds[i]["X"], folds[i]["y"], folds[i]["start"], options)
        y, Y = prbfnn_predict(model, folds[i]["X_held"])
        merged = 1 - model["distinct"] / len(model["V"])  # keeps the swarm from fuzzifiers that collapse the rules
        costs[i] = held_out_cost(y, Y, folds[i]["y_held"], model["classes"]) + merged
    cost = float(np.mean(costs))
    return cost
