"""Amazon S3 on loopback, played by moto."""

from contextlib import contextmanager

import boto3
import requests
from moto.server import ThreadedMotoServer

BUCKET = "ori-media"


@contextmanager
def s3():
    """Yields the environment that points Ori at an empty bucket."""
    server = ThreadedMotoServer("127.0.0.1", port=0, verbose=False)
    server.start()
    url = f"http://127.0.0.1:{server.get_host_and_port()[1]}"
    keys = {"aws_access_key_id": "key", "aws_secret_access_key": "secret"}
    try:
        boto3.client("s3", "us-east-1", endpoint_url=url, **keys).create_bucket(Bucket=BUCKET)
        yield {
            "ORI_S3_BUCKET": BUCKET,
            "AWS_ENDPOINT_URL": url,
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
            **{name.upper(): value for name, value in keys.items()},
        }
    finally:
        # Moto keeps its objects for the whole process.
        requests.post(f"{url}/moto-api/reset", timeout=30)
        server.stop()
