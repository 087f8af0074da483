"""How the tests and the benchmark compare two pictures."""

TOLERANCE = 4  # of 255
MOST_DIFFERENT = 0.01


def difference(one: bytes, other: bytes, unit: int = 1) -> float:
    """The share of the units, of so many bytes each, in which a byte differs beyond the tolerance.

    Pictures that are empty, or of different sizes, differ wholly.
    """
    if len(one) != len(other) or not one:
        return 1
    units = {place // unit for place, (a, b) in enumerate(zip(one, other))
             if abs(a - b) > TOLERANCE}
    return len(units) * unit / len(one)


def alike(one: bytes, other: bytes) -> bool:
    return difference(one, other) <= MOST_DIFFERENT
