import numpy as np

from pyport.functions.edge_maps import edge_maps
from pyport.functions.face_levels import face_levels
from pyport.functions.normalize_faces import normalize_faces
from pyport.functions.resample_images import resample_images
from pyport.matlab import Images, Matrix, Vector


def face_features(images: Images, shifts: Matrix) -> tuple[Matrix, Vector]:
    """Ours: describes a face of any size by a small grey picture and by its edges in about 8 x 8 cells."""
    n = len(images)
    levels, cells = face_levels(images)
    shape = 4 * cells
    E = edge_maps(np.log(levels + 0.05))  # light multiplies: in the logarithm an edge is as steep in shadow as in light
    S = np.empty((0, 24 * np.prod(cells)))
    for j in range(len(shifts)):
        grey = resample_images(levels, shape[0], shape[1], shifts[j]).reshape(n, -1)
        edges = np.sqrt(resample_images(E, cells[0], cells[1], shifts[j]) + 1e-4).reshape(n, -1, order="F")
        S = np.block([[S], [0.2 * normalize_faces(grey), normalize_faces(edges)]])
    return S, shape
