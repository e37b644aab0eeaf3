import pytest


@pytest.mark.parametrize("content", [b"", b" \n", bytes(67), b"\xff\xfe"])
def test_the_office_does_not_start_without_its_secret_key(run_office, free_port, content):
    run_office.home.mkdir()
    path = run_office.home / "secret-key"
    path.write_bytes(content)
    result = run_office("serve", "--port", free_port, check=False)
    assert (result.returncode, result.stderr.count("\n"), path.read_bytes()) == (1, 1, content)
    assert result.stderr.startswith(f"{path} is empty or damaged. Put the key back, or delete the file")
