import csv
import gzip
import io
import json

import pytest
from django.core.management import CommandError, call_command

import tagsuggest
from tagsuggest.models import Job, Post, SiteState
from tests.importers.samples import SAMPLES


def run(*arguments):
    output = io.StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue()


@pytest.fixture
def export(tmp_path):
    path = tmp_path / "pocket"
    path.write_bytes(f"{SAMPLES['pocket csv']}No address,,,,\n".encode())
    return path


def test_import_reports_every_entry_and_rebuilds(export):
    output = run("import_bookmarks", export, "--user", "dee", "--public")
    assert f"{export}:4: skipped. url: Must be an address." in output
    assert "3 entries: 2 imported, 0 merged, 1 skipped." in output
    assert "Created users without a password (see changepassword): dee" in output
    assert SiteState.load().generation


def test_a_private_import_leaves_a_current_index_alone(export):
    run("import_bookmarks", export, "--user", "dee", "--public")
    generation = SiteState.load().generation
    run("import_bookmarks", export, "--user", "eve")
    assert (Post.objects.count(), SiteState.load().generation) == (4, generation)


def test_a_closed_pipe_is_no_failed_build(db):
    class Closed(io.StringIO):
        def write(self, text):
            raise BrokenPipeError

    with pytest.raises(BrokenPipeError):
        call_command("rebuild_tagrec", stdout=Closed())
    assert SiteState.load().generation
    assert not Job.objects.get(name="rebuild").failures


def test_a_refused_file_fails_the_command_but_not_the_other_files(export, tmp_path):
    with pytest.raises(CommandError, match="absent: The file cannot be read"):
        run("import_bookmarks", tmp_path / "absent", export, "--user", "dee")
    assert Post.objects.count() == 2


def test_import_says_how_to_name_the_owner(export):
    with pytest.raises(CommandError, match="Use --user NAME"):
        run("import_bookmarks", export)


def test_only_the_command_names_its_flags(ann, tmp_path):
    path = tmp_path / "links"
    path.write_text("url,date\na.example,\nb.example,01/02/2024\n")
    tagsuggest.import_bookmarks(path, ann)
    Post.objects.all().delete()
    reasons = [skipped.reason for skipped in tagsuggest.import_bookmarks(path, ann).skipped]
    assert ["--" in reason for reason in reasons] == [False, False]
    output = run("import_bookmarks", path, "--user", "ann")
    assert f"{reasons[0]} Use --restore-deleted.\n" in output
    assert f"{reasons[1]} Use --day-first or --month-first.\n" in output


def test_import_is_refused_while_posts_are_mirrored(export, configure):
    configure(HOST={"model": "links.Link"})
    with pytest.raises(CommandError, match=r"mirror links\.Link"):
        run("import_bookmarks", export, "--user", "dee")


def test_export_to_standard_output_and_to_a_file(ann, tmp_path):
    tagsuggest.save_post(ann, "https://a.example/", "Über")
    assert json.loads(run("export_bookmarks", "--user", "ann"))["title"] == "Über"
    path = tmp_path / "mine.html.gz"
    assert "Wrote 1 post to" in run("export_bookmarks", "--output", path)
    assert ">Über</A>" in gzip.decompress(path.read_bytes()).decode()


@pytest.mark.parametrize("command", ["export_bookmarks", "suggest_backlog"])
def test_unknown_user(command):
    with pytest.raises(CommandError, match="no user called 'dee'"):
        run(command, "--user", "dee")


def test_backlog_as_json_lines_and_as_csv_that_stays_text(ann):
    tagsuggest.save_post(ann, "https://a.example/", "Sourdough bread", ["@home"])
    tagsuggest.save_post(ann, "https://b.example/", '=HYPERLINK("x"); bread')
    line = json.loads(run("suggest_backlog", "--user", "ann"))
    assert (line["url"], line["suggestions"][0]["tag"]) == ("https://b.example/", "@home")
    rows = csv.reader(io.StringIO(run("suggest_backlog", "--user", "ann", "--format", "csv")))
    assert list(rows)[1:] == [["https://b.example/", '\'=HYPERLINK("x"); bread', "'@home"]]
