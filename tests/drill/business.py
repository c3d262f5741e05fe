"""The business that the drill is about. These functions run inside the drill's own Ori."""

from datetime import time

from django.test import Client

from tenants.hooks import demo
from tenants.models import Calendar, ChatModel, Membership, Tenant, User
from tenants.models.webhooks import Topic, Webhook
from tenants.scope import across_tenants, tenant_scope
from tests.api_keys import issue_key

LINE, OWNER = "+14165550108", "+14165550109"


def open_up(calendar_id, calendar_key, chat_url, news_url):
    """A plumber like the demo's, but with no history, an outside calendar and a webhook."""
    with across_tenants():
        model = demo.create()
        services = list(model.service_set.values("name", "keywords"))
        tenant = Tenant.objects.create(
            name="Drill Plumbing",
            slug="drill",
            owner_number=OWNER,
            service_area=model.service_area,
            daily_budget=10_000,
        )
    with tenant_scope(tenant):
        tenant.number_set.create(e164=LINE)
        for service in services:
            tenant.service_set.create(**service)
        for weekday in range(7):
            tenant.openinghours_set.create(weekday=weekday, opens=time(8), closes=time(17))
        Calendar.objects.create(
            tenant=tenant,
            technician=tenant.technician_set.create(name="Sam"),
            kind=Calendar.Kind.GOOGLE,
            address=calendar_id,
            secret=calendar_key,
        )
        ChatModel.objects.create(tenant=tenant, url=chat_url, model="unused", is_active=False)
        Webhook.objects.create(tenant=tenant, url=news_url, topics=[Topic.BOOKED])
        owner = User.objects.create_user("drill")
        Membership.objects.create(tenant=tenant, user=owner, role=Membership.Role.OWNER)
        browser = Client()
        browser.force_login(owner)
        return tenant.pk, browser.cookies["sessionid"].value, issue_key(tenant, "Drill")[1]
