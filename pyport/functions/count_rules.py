from math import comb, floor


def count_rules(n: int, d: int, c: int, degree: int) -> int:
    """Ours: how many rules a table can support: enough for a coefficient to every 3, 6 or 9 rows, by degree."""
    coefficients = min(min(n / 3, 300), 6e6 / n) / (degree + 1)  # 300 and 6e6 bound the time and the memory
    fewest = [c, min(2 * c + 2, 16), 4]  # the simpler the polynomials, the more it takes to tell the classes apart
    wanted = max(floor(coefficients / comb(d + degree, degree)), fewest[degree])
    count = min(wanted, max(floor(n / 3), c))
    return count
