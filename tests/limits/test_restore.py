from zipfile import ZipFile

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from ori.config.home import SetupError
from ori.ops import backups

PETABYTE = 2**50


@pytest.mark.parametrize(("tables", "files"), [(PETABYTE, 0), (0, PETABYTE)])
def test_a_backup_that_would_fill_the_disk_changes_nothing(db, settings, tmp_path, tables, files):
    settings.MEDIA_ROOT = tmp_path / "media"
    kept = default_storage.save("call.wav", ContentFile(b"audio"))
    manifest = backups._manifest()
    assert manifest.database_bytes > 0
    manifest.database_bytes += tables
    with ZipFile(tmp_path / "ori.zip", "w") as archive:
        archive.writestr(backups.MANIFEST, manifest.model_dump_json())
        archive.writestr(backups.DATABASE, "")
        archive.writestr("media/long.wav", "")
        archive.getinfo("media/long.wav").file_size = files

    with pytest.raises(SetupError, match=r"needs about [12].0\sPB .* Nothing was changed"):
        backups.restore(tmp_path / "ori.zip")
    assert default_storage.exists(kept)
