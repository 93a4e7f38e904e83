"""Format numbers as a textbook prints them."""

from typing import Any

SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def format_number(value: float) -> str:
    """Use the fewest digits, as in −0.5, 10⁻⁶ and 3×10⁻⁵."""
    digits, _, exponent = f"{value + 0:g}".partition("e")
    if exponent:
        digits = f"{digits}×10{str(int(exponent)).translate(SUPERSCRIPTS)}".removeprefix("1×")
    return digits.replace("-", "−")


def format_fixed(value: Any, digits: int = 2) -> str:
    """Use a fixed number of decimals, as in −0.50, with no sign on a zero."""
    return f"{value:z.{digits}f}".replace("-", "−").replace("inf", "∞")
