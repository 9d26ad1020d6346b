import numpy as np

from pyport.functions.held_out_cost import held_out_cost
from pyport.functions.paper_network_fit import paper_network_fit
from pyport.functions.paper_network_predict import paper_network_predict
from pyport.matlab import Matrix, Struct, Vector


def paper_network_costs(P: Matrix, fold: Struct, degree: int, epochs: int) -> Vector:
    """What the swarm minimises: for each particle, how badly its network does on faces that it has not seen."""
    costs = np.zeros(len(P))
    for i in range(len(P)):
        model = paper_network_fit(fold["X"], fold["y"], fold["start"], degree, P[i], epochs)
        y, Y = paper_network_predict(model, fold["X_held"])
        costs[i] = held_out_cost(y, Y, fold["y_held"], model["classes"])
    return costs
