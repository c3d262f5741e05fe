"""The business file, for an owner to save from the console."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from ori.net.downloads import download
from tenants.accounts.access import OWNERS
from tenants.business_file.exporting import export_business
from tenants.console.businesses import for_one_business
from tenants.console.pages import require
from tenants.models import Tenant


@require_safe
@for_one_business
def business_file(request: HttpRequest, tenant: Tenant) -> HttpResponse:
    require(request, OWNERS, tenant)
    return download(export_business(tenant), f"{tenant.slug}.yaml", "application/yaml")
