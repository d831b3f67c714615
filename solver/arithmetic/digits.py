"""Numbers as rows of digits."""


def trailing_zeros(n: int) -> int:
    """How often 2 divides n; 0 for 0."""
    return (n & -n).bit_length() - 1 if n else 0


def digits_from_lowest(n: int, base: int) -> list[int]:
    """Empty for 0."""
    digits = []
    while n:
        n, digit = divmod(n, base)
        digits.append(digit)
    return digits


def multiplicity(n: int, factor: int) -> int:
    """How often `factor` divides n; 0 for 0."""
    count = 0
    while n and n % factor == 0:
        n //= factor
        count += 1
    return count
