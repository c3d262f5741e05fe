import pytest
from django.core.exceptions import ValidationError

from calls.models import SpeechService
from calls.speech import hindi_setup
from calls.speech.codec import PHONE_RATE
from calls.speech.files import ESPEAK_HINDI
from calls.speech.hosted import hosted_stt, hosted_tts
from calls.speech.voices import sentences, speak
from calls.voice.languages import HINDI
from calls.voice.turn_taking import Cut, Floor, Line, Play, Tell


def test_espeak_speaks_when_piper_has_no_hindi_voice(settings, monkeypatch):
    settings.ORI_HINDI_VOICE = "hi_IN-absent-medium"
    monkeypatch.setenv("PATH", "")
    line = "नमस्ते। --version क्या गाड़ी है?"
    assert hindi_setup.voice() == ESPEAK_HINDI and len(sentences(line)) == 2
    assert len(speak(line, voice=ESPEAK_HINDI, sample_rate=PHONE_RATE)) > 2 * PHONE_RATE


def test_pipers_voice_is_wanted_but_no_call_waits_for_it(shipper, settings):
    settings.ORI_HINDI_VOICE = "hi_IN-absent-medium"
    assert not hindi_setup.wants_download(shipper)
    SpeechService.objects.filter(job="speaking").delete()
    assert hindi_setup.wants_download(shipper)
    assert hindi_setup.missing(shipper) == ""


def test_hindi_services_are_asked_for_hindi_and_leave_reception_alone(shipper):
    assert hosted_stt(shipper) is hosted_tts(shipper) is None
    services = [hosted_stt(shipper, "hi"), hosted_tts(shipper, "hi")]
    assert [type(each).__name__ for each in services] == ["SarvamListener", "SarvamTTSService"]
    assert {each._settings.language for each in services} == {"hi-IN"}
    SpeechService.objects.update(model="misspelt")
    assert hosted_stt(shipper, "hi") is None
    with pytest.raises(ValidationError, match="no Hindi voice"):
        SpeechService(job="speaking", language="hi", provider="deepgram").clean()


@pytest.mark.parametrize(("words", "cuts_in"), [("हाँ जी", False), ("ji", False), ("नहीं नहीं", True)])
def test_a_nod_over_oris_line_neither_interrupts_nor_answers(words, cuts_in):
    floor = Floor(HINDI.is_backchannel)
    floor.reply(Line("सही है?"))
    assert isinstance(floor.next_move(), Play)
    floor.listen(0.5, voiced=True)
    floor.listen(0.25, voiced=False)
    floor.recognised(words, patience_s=0)
    assert isinstance(floor.next_move(), Cut) is cuts_in
    floor.marked(floor.line.mark)
    assert isinstance(floor.next_move(), Tell) is cuts_in
