from tenants.api.admission import mint
from tenants.models import ApiKey
from tenants.models.api_keys import Area, scope_name

READ_ALL = tuple(scope_name(area, writes=False) for area in Area)
WRITE_ALL = tuple(scope_name(area, writes=True) for area in Area)


def issue_key(tenant, name, scopes=WRITE_ALL):
    key = ApiKey(tenant=tenant, name=name, scopes=list(scopes))
    secret = mint(key)
    key.save()
    return key, secret
