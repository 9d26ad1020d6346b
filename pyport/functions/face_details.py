import numpy as np

from pyport.functions.even_edges import even_edges
from pyport.functions.face_levels import face_levels
from pyport.functions.normalize_faces import normalize_faces
from pyport.functions.resample_images import resample_images
from pyport.functions.smooth_images import smooth_images
from pyport.matlab import Images, Matrix, Vector


def face_details(images: Images, shifts: Matrix) -> tuple[Matrix, Vector]:
    """Ours: as face_features, with edges of two kinds: fine ones, which lighting hardly moves, and broad ones."""
    n = len(images)
    levels, cells = face_levels(images)
    shape = 4 * cells
    L = np.log(levels + 0.02)  # light multiplies, so in the logarithm it is a smooth term that can be taken away
    F = even_edges(L - smooth_images(L, 2))
    B = even_edges(L)
    S = np.empty((0, 32 * np.prod(cells)))
    for j in range(len(shifts)):
        grey = resample_images(levels, shape[0], shape[1], shifts[j]).reshape(n, -1)
        fine = ((resample_images(F, cells[0], cells[1], shifts[j]) + 1e-4) ** (1 / 3)).reshape(n, -1, order="F")
        broad = ((resample_images(B, cells[0], cells[1], shifts[j]) + 1e-4) ** (1 / 3)).reshape(n, -1, order="F")
        S = np.block([[S], [0.1 * normalize_faces(grey), normalize_faces(fine), 0.5 * normalize_faces(broad)]])
    return S, shape
