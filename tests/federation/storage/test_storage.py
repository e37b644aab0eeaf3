"""The home and S3 behave alike, and a wrong setting is refused."""

import os
import stat
from io import BytesIO

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from federation.config import storage
from federation.storage.files import names_in
from federation.storage.local import LocalStorage

S3 = {
    "RATING_OFFICE_S3_URL": "http://127.0.0.1:1/bucket",
    "RATING_OFFICE_S3_KEY_ID": "dummy",
    "RATING_OFFICE_S3_SECRET": "Secret",
}


@pytest.fixture
def home(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return tmp_path


@pytest.fixture(params=["home", "s3"])
def either(request, settings, monkeypatch):
    place = request.getfixturevalue(request.param)
    if request.param == "s3":
        for name, value in place.env.items():
            monkeypatch.setenv(name, value)
        settings.STORAGES = settings.STORAGES | {"default": storage.default_storage()}


class Broken(BytesIO):
    def read(self, size=-1):
        if self.tell():
            raise OSError(5, "Input/output error")
        return super().read(3)


def test_a_file_replaces_one_of_the_same_name_whole_or_not_at_all(either):
    assert names_in("jobs") == []
    for data in (b"first", b"second"):
        assert default_storage.save("jobs/list.zip", ContentFile(data)) == "jobs/list.zip"
    with pytest.raises(OSError, match="Input/output error"):
        default_storage.save("jobs/list.zip", Broken(bytes(9 * 2**20)))

    assert names_in("jobs") == ["list.zip"]
    with default_storage.open("jobs/list.zip") as file:
        assert file.read() == b"second"
    default_storage.delete("jobs/list.zip")
    with pytest.raises(FileNotFoundError):
        default_storage.open("jobs/list.zip")


def test_files_in_the_home_are_private_whatever_the_umask(home):
    earlier = os.umask(0)
    try:
        default_storage.save("jobs/7/list.zip", ContentFile(b"Aster"))
    finally:
        os.umask(earlier)
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in home.rglob("*")}
    assert modes == {"jobs": 0o700, "7": 0o700, "list.zip": 0o600}


def test_what_a_killed_process_left_is_deleted_but_not_what_is_being_written(home):
    for name in (".unfinished-backup-old", ".unfinished-new"):
        (home / name).touch()
    os.utime(home / ".unfinished-backup-old", (0, 0))
    LocalStorage(home).save("next", ContentFile(b""))  # A user's own folder is left alone.
    assert len(names_in("")) == 3
    default_storage.save("next", ContentFile(b""))
    assert sorted(names_in("")) == [".unfinished-new", "next"]


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        ("RATING_OFFICE_S3_URL", "", "For S3, set all of"),
        ("RATING_OFFICE_S3_KEY_ID", "", "For S3, set all of"),
        ("RATING_OFFICE_S3_SECRET", "", "For S3, set all of"),
        ("RATING_OFFICE_S3_URL", "s3://bucket/folder", "must be an address"),
        ("RATING_OFFICE_S3_URL", "http://127.0.0.1:1", "must be an address"),
        ("RATING_OFFICE_S3_URL", "http://dummy:Secret@127.0.0.1:1/bucket", "must be an address"),
        ("RATING_OFFICE_S3_URL", "http://127.0.0.1:1/bucket/../other", "must be an address"),
    ],
)
def test_a_bad_setting_gets_one_sentence_without_the_secret(monkeypatch, name, value, said):
    for each in (S3 | {name: value}).items():
        monkeypatch.setenv(*each)
    with pytest.raises(SystemExit, match=said) as refusal:
        storage.default_storage()
    assert "Secret" not in str(refusal.value)


def test_a_missing_bucket_stops_serve_restore_and_a_migration(s3, run_office, free_port):
    run_office("init", "--name", "Valley", "--list", "standard:fsaa")
    run_office("backup", "office.zip")
    run_office.env |= s3.env | {"RATING_OFFICE_S3_URL": f"{s3.server_url}/typo"}
    elsewhere = {"RATING_OFFICE_HOME": str(run_office.folder / "new")}

    results = [run_office("serve", "--port", free_port, check=False)]
    results.append(run_office("restore", "office.zip", env=elsewhere, check=False))
    run_office("migrate", "players", "0001")
    results.append(run_office("upgrade", check=False))

    for result in results:
        assert (result.returncode, result.stderr.count("\n")) == (1, 1)
        assert f"{s3.server_url}/typo/ cannot be read or written" in result.stderr
        assert "NoSuchBucket" in result.stderr
    assert "There is no office" in run_office("verify", env=elsewhere, check=False).stderr
    assert run_office("migrate", "--check", check=False).returncode == 1
