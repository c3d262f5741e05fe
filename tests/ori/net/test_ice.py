from unittest.mock import patch

from ori.net.ice import ice_servers


def test_turn_is_offered_with_a_password_that_expires_and_never_the_secret(settings):
    settings.ORI_ICE_SERVERS = [{"urls": "stun:stun.example"}]
    settings.ORI_TURN_URLS, settings.ORI_TURN_SECRET = ["turn:turn.example"], "shared"

    with patch("time.time", return_value=1_800_000_000):
        stun, turn = ice_servers()

    assert stun == {"urls": "stun:stun.example"}
    # printf 1800007200:ori | openssl dgst -sha1 -hmac shared -binary | base64
    assert turn == {
        "urls": ["turn:turn.example"],
        "username": "1800007200:ori",
        "credential": "M94B7/UPFdJ2vi87GfMxWpH8LZU=",
    }
