import pytest

from knowledge.answering.customers.replies import look_up
from knowledge.hooks.demo import stock

PRICES = """# Elm Street Plumbing prices

| Job | Weekday | Weekend |
|---|---|---|
| Drain cleaning | $155 | $235 |
| Unclog a sink or tub drain | $140 | $210 |
| Install a new toilet | $290 | $380 |
| Water heater repair | $215 | $320 |
| Install a 50-gallon water heater | $1,520 | $1,780 |
| Sump pump replacement | $570 | $690 |
| Camera inspection of sewer line | $260 | $345 |

## Boiler prices

| Fuel | Output | Installed price |
|---|---|---|
| Gas | 24 kW | $3,100 |
| | 30 kW | $3,500 |
| Electric | 24 kW | $2,200 |
| | 30 kW | $2,650 |
"""
FAQ = """# Questions

## Do you guarantee your work?
Yes. All labour is guaranteed for three years from the day of the visit.

## What payment methods do you accept?
We accept Visa, Mastercard and debit.

## Do you take away the old fixture?
Yes. We haul away old toilets and water heaters for $25 each.

## Are estimates free?
Yes.

## Can I book online?
You can book a visit at https://example.com/book.
"""


@pytest.fixture
def shop(plumbing, tmp_path):
    for name, text in [("prices.md", PRICES), ("faq.md", FAQ)]:
        (tmp_path / name).write_text(text)
    stock(plumbing, "Help", sorted(tmp_path.glob("*.md")), for_customers=True)
    return plumbing


@pytest.fixture
def ask(shop):
    return lambda question, job="": look_up(question, job, tenant_id=shop.pk)
