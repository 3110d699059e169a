"""What three offers for the same loan cost, month by month and in all."""

from typing import Any

from site_tools import (
    Figure,
    Range,
    Real,
    Results,
    Table,
    example,
    parameter,
    rank,
    read_table,
)

MONTHS_IN_A_YEAR = 12


def payment(amount: Real, rate: Real, months: Real) -> Real:
    return amount * rate / (1 - (1 + rate) ** -months)


def draw_costs(figure: Any, payments: dict[str, float], interest: dict[str, float]) -> None:
    panels = {"Monthly payment": payments, "Interest in all": interest}
    for axes, (title, values) in zip(figure.subplots(1, 2), panels.items(), strict=True):
        axes.bar(list(values), list(values.values()), width=0.6)
        axes.set_title(title)


@example
def loan() -> Results:
    amount = parameter("amount", 12_000, editable=Range(1_000, 50_000, step=500))
    offers = read_table("data/offers.csv", columns=["offer", "rate", "years"], public=True)
    yearly = offers.column("rate", minimum=0)
    years = offers.column("years", whole=True, minimum=1)

    rate = {offer: yearly[offer] / 100 / MONTHS_IN_A_YEAR for offer in offers.labels}
    months = {offer: years[offer] * MONTHS_IN_A_YEAR for offer in offers.labels}
    payments = {offer: payment(amount, rate[offer], months[offer]) for offer in offers.labels}
    interest = {offer: payments[offer] * months[offer] - amount for offer in offers.labels}

    return {
        "amount": amount,
        "yearly": yearly,
        "rate": rate,
        "months": months,
        "payment": payments,
        "interest": interest,
        "by_rate": rank(yearly),
        "by_interest": rank(interest),
        "table": Table(
            "loan-offers",
            caption="What each offer costs on a loan of {{ loan.amount }}.",
            header=["Offer", "Yearly rate (%)", "Months", "Monthly payment", "Interest in all"],
            rows={
                each: [yearly[each], months[each], payments[each], interest[each]] for each in rate
            },
            digits=[None, 1, 0, 2, 2],
        ),
        "figure": Figure(
            "loan-costs",
            caption="The monthly payment beside the interest over the whole loan.",
            alt="Two bar charts. The {{ loan.by_interest.first }} offer costs the most interest.",
            draw=draw_costs,
            data={"payments": payments, "interest": interest},
            size=(7, 2.6),
        ),
    }
