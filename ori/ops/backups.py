"""A backup is one zip: the database as pg_dump writes it, every stored file, and the secrets.

The ledger of opt-outs and erasures (`tenants/restoring/`) is neither copied nor replaced.
"""

import hmac
import os
import shutil
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from zipfile import BadZipFile, ZipFile, ZipInfo

from django.conf import settings
from django.core.cache import cache
from django.core.files import File
from django.core.files.storage import FileSystemStorage, default_storage
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.module_loading import import_string
from pydantic import BaseModel, ValidationError

from ori.config import home
from ori.config.home import SetupError
from ori.ops.embedded import postgres

MANIFEST, DATABASE, MEDIA = "ori-backup.json", "database.dump", "media/"
LEDGER = "ledger/"
# A table that a restore leaves until it is finished, which any later command will then do.
UNFINISHED = "ori_unfinished_restore"


class Manifest(BaseModel):
    made_at: datetime
    migrations: list[tuple[str, str]]
    key_fingerprint: str
    # Only what Ori generated. A key that came from the environment stays out of backups.
    secrets: dict[str, str]
    database_bytes: int = 0
    ledger_token: str = ""


def back_up(target: Path) -> None:
    # Written aside, readable by its owner alone, and named only once it is whole.
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        dump, draft = Path(folder, DATABASE), Path(folder, "backup.zip")
        manifest = _manifest()
        _run("pg_dump", "--format=custom", f"--file={dump}", f"--dbname={_conninfo()}")
        draft.touch(mode=0o600)
        with ZipFile(draft, "w") as archive:
            archive.writestr(MANIFEST, manifest.model_dump_json())
            archive.write(dump, DATABASE)
            # After the dump, so that each file its rows name has been stored by now.
            for name in _stored_files():
                with (
                    suppress(FileNotFoundError),  # Deleted since it was listed.
                    default_storage.open(name) as source,
                    archive.open(MEDIA + name, "w", force_zip64=True) as copy,
                ):
                    shutil.copyfileobj(source, copy)
        draft.replace(target)


def restore(source: Path) -> datetime:
    """Replace everything with the backup's, and return when that was made.

    `finish_restore` must follow in a new process, which will have the backup's secret key.
    """
    try:
        with ZipFile(source) as archive:
            manifest = Manifest.model_validate_json(archive.read(MANIFEST))
            _require_usable(manifest)
            _require_room(archive, manifest)
            if damaged := archive.testzip():
                raise BadZipFile(f"{damaged} does not match its checksum")
            _restore_database(archive, manifest, is_whole=_close_the_ledger(manifest))
            _restore_files(archive)
    except (BadZipFile, KeyError, ValidationError, zlib.error) as error:
        raise SetupError(f"{source} is not a whole Ori backup: {error}") from error
    for name in home.GENERATED_SECRETS & manifest.secrets.keys():
        path = home.private_dir("secrets") / name
        path.touch(mode=0o600)
        path.write_text(manifest.secrets[name])
    cache.clear()  # What is queued in Redis names rows that have gone. The sweeps queue it anew.
    return manifest.made_at


def is_restoring() -> bool:
    return UNFINISHED in connection.introspection.table_names()


def finish_restore() -> None:
    """Bring a restored and migrated database up to the ledger. Otherwise, do nothing."""
    if not is_restoring():
        return
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT min(made_at), bool_and(is_whole) FROM {UNFINISHED}")
        made_at, is_whole = cursor.fetchone()
        catch_up = import_string("tenants.restoring.recovery.catch_up")
        held = catch_up(made_at, is_whole=is_whole, now=timezone.now())
        cursor.execute(f"DROP TABLE {UNFINISHED}")
    if held:
        print(
            "Ori cannot tell who has opted out or been erased since the backup, so campaigns, "
            f"reminders and outbound calls are on hold for: {', '.join(t.slug for t in held)}.\n"
            "Add the opt-outs in your carrier's log, and erase again anyone who asked. Then run "
            "`ori resume_sending`, or have each business resume on its first page.",
            file=sys.stderr,
        )


def _close_the_ledger(manifest: Manifest) -> bool:
    """Write down the last of what is about to go. True if nothing since the backup is missing."""
    if is_restoring():
        return False  # These rows are behind the ledger.
    try:
        import_string("tenants.restoring.recovery.sweep")()
    except DatabaseError:  # A new database, or a damaged one.
        return False
    return manifest.ledger_token == _ledger_token()


def _ledger_token() -> str:
    return str(import_string("tenants.privacy.ledger.token")())


def _manifest() -> Manifest:
    kept = (home.private_dir("secrets") / name for name in home.GENERATED_SECRETS)
    secrets = {path.name: path.read_text().strip() for path in kept if path.exists()}
    if secrets.get(home.SECRET_KEY_FILE) != settings.SECRET_KEY:
        secrets.pop(home.SECRET_KEY_FILE, None)
    with connection.cursor() as cursor:
        [database_bytes] = cursor.execute("SELECT pg_database_size(current_database())").fetchone()
    migrations = sorted(MigrationLoader(connection).applied_migrations)
    return Manifest(
        made_at=timezone.now(),
        migrations=migrations,
        key_fingerprint=_fingerprint(settings.SECRET_KEY),
        secrets=secrets,
        database_bytes=database_bytes,
        ledger_token=_ledger_token() if migrations else "",
    )


def _fingerprint(key: str | bytes) -> str:
    return hmac.digest(os.fsencode(key), b"ori backup", "sha256").hex()


def _require_usable(manifest: Manifest) -> None:
    if unknown := set(manifest.migrations) - MigrationLoader(None).disk_migrations.keys():
        raise SetupError(f"A newer Ori made this backup ({'.'.join(min(unknown))}). Upgrade first.")
    keys = [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS]
    brings_its_key = home.SECRET_KEY_FILE in manifest.secrets and "ORI_SECRET_KEY" not in os.environ
    if not brings_its_key and manifest.key_fingerprint not in map(_fingerprint, keys):
        raise SetupError(
            "This backup's credentials are encrypted under another secret key. "
            "Set that key as ORI_SECRET_KEY, or add it to ORI_OLD_SECRET_KEYS."
        )


def _require_room(archive: ZipFile, manifest: Manifest) -> None:
    """The files that are here are deleted first, so a disk that filled would lose them."""
    # The dump, the SQL that it unpacks to, and the new tables beside the old ones.
    working = archive.getinfo(DATABASE).file_size + 2 * manifest.database_bytes
    _require_free(home.state_dir(), working)
    if isinstance(default_storage, FileSystemStorage):
        replaced = sum(map(default_storage.size, _stored_files()))
        growth = sum(entry.file_size for entry in _media_in(archive)) - replaced
        _require_free(Path(default_storage.location), growth + manifest.database_bytes)


def _require_free(folder: Path, needed: int) -> None:
    nearest = next(each for each in (folder, *folder.parents) if each.exists())
    if needed > (free := shutil.disk_usage(nearest).free):
        raise SetupError(
            f"This backup needs about {filesizeformat(needed)} in {folder}, "
            f"and {filesizeformat(free)} is free. Nothing was changed."
        )


def _media_in(archive: ZipFile) -> list[ZipInfo]:
    return [
        each for each in archive.infolist() if each.filename.startswith(MEDIA) and not each.is_dir()
    ]


def _restore_database(archive: ZipFile, manifest: Manifest, *, is_whole: bool) -> None:
    """In one transaction, so that a failure leaves what was there."""
    tables = map(connection.ops.quote_name, connection.introspection.table_names())
    drop = "".join(f"DROP TABLE IF EXISTS {table} CASCADE;" for table in tables) or ";"
    leave_unfinished = (
        f"RESET search_path; CREATE TABLE IF NOT EXISTS {UNFINISHED} (made_at timestamptz, "
        f"is_whole bool); INSERT INTO {UNFINISHED} VALUES ('{manifest.made_at}', {is_whole})"
    )
    conninfo = _conninfo()
    connection.close()
    with tempfile.TemporaryDirectory(dir=home.state_dir()) as folder:
        dump, script = archive.extract(DATABASE, folder), Path(folder, "database.sql")
        _run("pg_restore", "--no-owner", "--no-acl", "--no-comments", f"--file={script}", dump)
        atomically = ["--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1"]
        steps = [f"--command={drop}", f"--file={script}", f"--command={leave_unfinished}"]
        _run("psql", *atomically, *steps, f"--dbname={conninfo}")


def _restore_files(archive: ZipFile) -> None:
    for name in list(_stored_files()):
        default_storage.delete(name)
    for entry in _media_in(archive):
        with archive.open(entry) as content:
            default_storage.save(entry.filename.removeprefix(MEDIA), File(content))


def _stored_files(folder: str = "") -> Iterator[str]:
    try:
        folders, files = default_storage.listdir(folder)
    except FileNotFoundError:
        return
    yield from (folder + name for name in files)
    for name in folders:
        if (inner := f"{folder}{name}/") != LEDGER:
            yield from _stored_files(inner)


def _conninfo() -> str:
    """Without the password, which anyone could read in a command line."""
    connection.ensure_connection()
    return str(connection.connection.info.dsn)


def _run(program: str, *arguments: str) -> None:
    done = subprocess.run(
        [postgres.binaries() / program, *arguments],
        env=os.environ | {"PGPASSWORD": connection.settings_dict["PASSWORD"]},
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise SetupError(f"{program} failed: {done.stderr.strip()}")
