from tenants.models.base import Scoped, TenantOwned
from tenants.models.business import Holiday, Number, OpeningHours, Service, Tenant
from tenants.models.users import User

__all__ = [
    "Holiday",
    "Number",
    "OpeningHours",
    "Scoped",
    "Service",
    "Tenant",
    "TenantOwned",
    "User",
]
