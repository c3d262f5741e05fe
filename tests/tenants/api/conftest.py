import pytest

from tenants.models import ApiKey
from tests.tenants.api.samples import SECRET, client_for, stock, stock_papers


@pytest.fixture
def ids(api, plumbing, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return stock(plumbing, SECRET) | stock_papers(ApiKey.objects.get(), SECRET)


@pytest.fixture
def api(plumbing):
    return client_for(plumbing)
