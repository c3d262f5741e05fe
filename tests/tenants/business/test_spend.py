from decimal import Decimal

import pytest

from tenants.business.spend import OverBudget, reserve, spent_today
from tests.tenants.diary import at, race


@pytest.mark.django_db(transaction=True)
def test_parallel_workers_cannot_overspend(plumbing):
    results = race(plumbing, 20, lambda n: reserve(plumbing, Decimal(4), purpose="chat"))
    assert sum(isinstance(each, OverBudget) for each in results) == 14
    assert spent_today(plumbing) == 24


def test_settling_returns_the_difference_once(plumbing):
    reservation = reserve(plumbing, Decimal(25), purpose="chat")
    for _ in range(2):
        reservation.settle(Decimal("0.5"))
    assert spent_today(plumbing) == Decimal("0.5")


def test_what_is_essential_is_counted_but_never_refused(plumbing):
    reserve(plumbing, Decimal(30), purpose="text", essential=True)
    with pytest.raises(OverBudget):
        reserve(plumbing, Decimal("0.01"), purpose="chat")


def test_the_day_turns_at_the_business_s_midnight(plumbing):
    reserve(plumbing, Decimal(25), purpose="chat", now=at(1, 9))
    assert spent_today(plumbing, at(1, 23, 59)) == 25
    assert spent_today(plumbing, at(2, 0)) == 0
