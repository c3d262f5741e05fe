from calls.voice.worker import relay_warning


def test_an_ordinary_browser_call_warns_of_nothing(caplog):
    relay_warning("No video transceiver is available")
    relay_warning("No audio transceiver is available")

    assert caplog.messages == ["Pipecat, No audio transceiver is available"]
