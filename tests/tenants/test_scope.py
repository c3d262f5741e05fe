import pytest
from asgiref.sync import async_to_sync
from django.apps import apps
from django.db.models import Count

from tenants.models import Holiday, Number, Scoped, Technician, Tenant, User
from tenants.scope import ScopeError, across_tenants, tenant_scope

OURS = [
    model
    for model in apps.get_models()
    if model._meta.app_label in {"tenants", "knowledge", "outreach", "calls", "referee"}
    and model is not User
]


async def iterate(rows):
    return [row async for row in rows]


QUERIES = {
    "list": lambda tenant: list(Number.objects.all()),
    "exists": lambda tenant: Number.objects.exists(),
    "count": lambda tenant: Number.objects.count(),
    "aggregate": lambda tenant: Number.objects.aggregate(Count("id")),
    "iterator": lambda tenant: list(Number.objects.iterator()),
    "async iteration": lambda tenant: async_to_sync(iterate)(Number.objects.all()),
    "update": lambda tenant: Number.objects.update(e164="+14165550199"),
    "delete": lambda tenant: Number.objects.all().delete(),
    "create": lambda tenant: Number.objects.create(tenant=tenant, e164="+14165550199"),
    "bulk create": lambda tenant: Technician.objects.bulk_create([Technician(tenant=tenant)]),
    "children": lambda tenant: list(tenant.number_set.all()),
    "parent": lambda tenant: Number(tenant_id=tenant.pk).tenant,
    "refresh": lambda tenant: tenant.refresh_from_db(),
    "save": lambda tenant: tenant.save(),
    "subquery": lambda tenant: list(User.objects.filter(pk__in=Number.objects.values("pk"))),
}


@pytest.mark.parametrize("model", OURS, ids=lambda model: model._meta.label)
def test_every_model_is_scoped(db, model):
    assert issubclass(model, Scoped)
    for manager in {model._base_manager, *model._meta.managers}:
        with pytest.raises(ScopeError):
            manager.exists()


@pytest.mark.parametrize("query", QUERIES.values(), ids=QUERIES)
def test_a_query_with_no_tenant_raises(rival, query):
    with pytest.raises(ScopeError):
        query(rival)


def test_a_scope_holds_only_its_own_rows(plumbing, rival):
    assert list(Tenant.objects.all()) == [plumbing]
    assert not rival.number_set.exists()
    assert Technician.objects.update(name="Renamed") == 1
    with pytest.raises(ScopeError):
        Holiday.objects.create(tenant=rival, date="2027-03-02")
    with tenant_scope():
        assert not Tenant.objects.exists()
    with across_tenants():
        assert Tenant.objects.count() == 2


def test_a_queryset_cannot_carry_its_scope_away(plumbing, rival):
    with across_tenants():
        everyone = Tenant.objects.all()
    assert list(everyone) == [plumbing]
