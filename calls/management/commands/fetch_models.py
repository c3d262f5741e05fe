from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.db import DatabaseError

from calls.conversation.turns import warm_up
from calls.speech.voices import DEFAULT_VOICE, voice_files
from calls.speech.whisper import whisper_dir
from ori.management.base import StandaloneCommand
from ori.ml.weights import WeightsUnavailable
from tenants.models import Tenant
from tenants.scope import across_tenants


class Command(StandaloneCommand):
    help = "Download the recogniser, the voices in use and the text models, so that calls need not."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--hindi", action="store_true", help="fetch what freight calls need")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["hindi"]:
            self.fetch_hindi()
        else:
            self.fetch_english()

    def fetch_hindi(self) -> None:
        try:
            voice_files(settings.ORI_HINDI_VOICE)
        except WeightsUnavailable as error:
            self.stderr.write(f"{error}\nUsing espeak-ng.")
        whisper_dir(settings.ORI_HINDI_WHISPER_MODEL)

    def fetch_english(self) -> None:
        whisper_dir(settings.ORI_WHISPER_MODEL)
        voice_files(DEFAULT_VOICE)
        warm_up()
        for voice in sorted(voices_in_use()):
            try:
                voice_files(voice)
            except WeightsUnavailable as error:
                # One business's choice must not keep the others' lines from starting.
                self.stderr.write(str(error))


def voices_in_use() -> set[str]:
    try:
        with across_tenants():
            return set(Tenant.objects.values_list("voice", flat=True))
    except DatabaseError:  # No database is running or migrated yet, as in an image build.
        return set()
