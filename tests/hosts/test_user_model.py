"""A user model is chosen once per process, so the tests run again in another."""

import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent


def test_a_custom_user_model_with_a_uuid_key(monkeypatch):
    monkeypatch.delenv("DATABASE_URL", raising=False)  # This run is using that database.
    files = [HERE / f"test_{name}.py" for name in ("signals", "merging", "sync", "privacy")]
    chosen = "(archivebox or switch) and not silent_edits"
    settings = "--ds=tests.hosts.sites.uuid_user_settings"
    run = subprocess.run(
        [
            sys.executable,
            "-m",
            "pytest",
            "-q",
            "-pno:cacheprovider",
            settings,
            "-k",
            chosen,
            *files,
        ],
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr
