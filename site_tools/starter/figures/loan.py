"""What the page and the homework sheet share."""

from site_tools import Real


def payment(amount: Real, rate: Real, months: Real) -> Real:
    return amount * rate / (1 - (1 + rate) ** -months)
