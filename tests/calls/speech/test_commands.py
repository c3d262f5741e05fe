import json
import os
import subprocess
import sys

import numpy as np
import pytest
import soundfile
from django.core.management import CommandError, call_command

from calls.speech.codec import PHONE_RATE, resample, to_samples


def test_transcribe_reads_any_wav_and_carries_on_past_bad_files(tmp_path, phoned, capsys):
    speech = to_samples(resample(phoned("There is water on the floor."), PHONE_RATE, 44100))
    soundfile.write(tmp_path / "stereo.wav", np.c_[speech * 0, speech], 44100, "PCM_24")
    soundfile.write(tmp_path / "empty.wav", np.zeros(0), 8000, "ULAW")
    soundfile.write(tmp_path / "endless.wav", np.zeros(4000), 2)
    (tmp_path / "notes.wav").write_text("not audio")
    names = ["notes.wav", "missing.wav", "endless.wav", "stereo.wav", "empty.wav"]

    with pytest.raises(CommandError, match="3 of 5"):
        call_command("transcribe", *(str(tmp_path / name) for name in names), "--json")

    notes, missing, endless, stereo, empty = map(json.loads, capsys.readouterr().out.splitlines())
    assert notes["text"] is None
    assert "Not a readable WAV" in notes["error"]
    assert "No such file" in missing["error"]
    assert "Longer than" in endless["error"]
    assert "water" in stereo["text"]
    assert empty["text"] == ""


def fetch_models(hub, **environment):
    return subprocess.run(
        [sys.executable, "manage.py", "fetch_models"],
        env=os.environ | {"HF_ENDPOINT": hub.url_for("").rstrip("/")} | environment,
        capture_output=True,
        text=True,
    )


@pytest.mark.slow
def test_a_failed_download_names_its_cause_and_leaves_no_half_model(httpserver, tmp_path):
    httpserver.no_handler_status_code = 403

    result = fetch_models(httpserver, ORI_CACHE=str(tmp_path))

    assert result.returncode == 1
    assert "Could not download openai/whisper" in result.stderr
    assert "403" in result.stderr
    assert "Traceback" not in result.stderr
    assert not [path for path in (tmp_path / "whisper").iterdir() if path.is_dir()]
    assert all(request.path.startswith("/openai/whisper") for request, _ in httpserver.log)


@pytest.mark.slow
def test_fetched_models_need_no_network(httpserver, db):
    call_command("fetch_models")

    assert fetch_models(httpserver).returncode == 0
    assert httpserver.log == []
