"""What a random sample says about the rest."""

from math import sqrt

Z_95 = 1.96


def likely_range(wrong: int, checked: int) -> tuple[float, float]:
    """Wilson's 95% interval for the share that is wrong. Unlike the plain one, it is honest about 0 of 10."""
    share, spread = wrong / checked, Z_95**2 / checked
    centre = (share + spread / 2) / (1 + spread)
    reach = Z_95 * sqrt(share * (1 - share) / checked + spread / (4 * checked)) / (1 + spread)
    return max(0.0, centre - reach), min(1.0, centre + reach)
