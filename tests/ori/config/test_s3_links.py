"""Signing a link makes no request, so Amazon's own host names can be checked."""

import os
import subprocess
import sys
from urllib.parse import parse_qs, urlsplit

import pytest

SIGN = "from django.core.files.storage import default_storage as s; print(s.url('call.wav'))"
OWN_STORE = {"AWS_ENDPOINT_URL": "http://store.example:9000"}


@pytest.mark.parametrize(
    ("environment", "address"),
    [
        ({"AWS_REGION": "ca-west-1"}, "media.s3.ca-west-1.amazonaws.com/call.wav"),
        ({"AWS_DEFAULT_REGION": "ca-west-1"}, "media.s3.ca-west-1.amazonaws.com/call.wav"),
        ({"AWS_REGION": "ca-west-1", **OWN_STORE}, "store.example:9000/media/call.wav"),
    ],
)
def test_a_link_is_signed_for_the_buckets_region_and_host(environment, address):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("AWS_")}
    environment = (
        inherited
        | environment
        | {
            "DJANGO_SETTINGS_MODULE": "ori.settings",
            "ORI_S3_BUCKET": "media",
            "AWS_ACCESS_KEY_ID": "key",
            "AWS_SECRET_ACCESS_KEY": "secret",
            "AWS_EC2_METADATA_DISABLED": "true",
        }
    )
    link = urlsplit(
        subprocess.check_output([sys.executable, "-c", SIGN], env=environment, text=True)
    )
    assert link.netloc + link.path == address
    assert "/ca-west-1/s3/" in parse_qs(link.query)["X-Amz-Credential"][0]
