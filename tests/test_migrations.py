from django.core.management import call_command


def test_no_migration_is_pending(db, capsys):
    call_command("makemigrations", "tagsuggest", "--check", "--dry-run")
    assert "No changes" in capsys.readouterr().out
