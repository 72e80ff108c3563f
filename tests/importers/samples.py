"""The same two bookmarks in each format."""

import io
import json
from datetime import UTC, datetime

from tagsuggest.importers import ReadOptions, read_bookmarks

URL = "https://cafe.example/menu?day=1&copy=2"
TITLE = "Café crème, “très” bon"
EXPECTED = [
    (URL, TITLE, ("coffee", "paris"), datetime(2021, 3, 25, 8, 30, tzinfo=UTC)),
    ("https://tides.example/", "Tides", (), datetime(2021, 4, 2, 9, 0, tzinfo=UTC)),
]

SAMPLES = {
    "netscape": f"""<!DOCTYPE NETSCAPE-Bookmark-file-1>
<DL><p>
<DT><A HREF="{URL}" ADD_DATE="1616661000" TAGS="coffee,paris">{TITLE}</A>
<DT><A HREF="https://tides.example/" ADD_DATE="1617354000">Tides</A>
</DL><p>
""",
    "pocket html": f"""<!DOCTYPE html><title>Pocket Export</title>
<h1>Unread</h1><ul>
<li><a href="{URL}" time_added="1616661000" tags="coffee,paris">{TITLE}</a></li>
<li><a href="https://tides.example/" time_added="1617354000" tags="">Tides</a></li>
</ul>
""",
    "xml": f"""<?xml version="1.0" encoding="UTF-8"?>
<posts user="elsewhere">
<post href="{URL.replace("&", "&amp;")}" description="{TITLE}" tag="coffee paris"
  time="2021-03-25T08:30:00Z"/>
<post href="https://tides.example/" description="Tides" tag="" time="2021-04-02T09:00:00Z"/>
</posts>
""",
    "pinboard": f"""[
{{"href": "{URL}", "description": "{TITLE}", "extended": "",
  "tags": "coffee paris", "time": "2021-03-25T08:30:00Z", "shared": "yes"}},
{{"href": "https://tides.example/", "description": "Tides", "extended": "",
  "tags": "", "time": "2021-04-02T09:00:00Z", "shared": "yes"}}]
""",
    "json lines": f"""\
{{"url": "{URL}", "title": "{TITLE}", "tags": ["coffee", "paris"], "time": "2021-03-25T08:30Z"}}
{{"url": "https://tides.example/", "title": "Tides", "time": "2021-04-02T11:00+02:00"}}
""",
    "pocket csv": f"""title,url,time_added,tags,status
"{TITLE}",{URL},1616661000,coffee|paris,unread
Tides,https://tides.example/,1617354000,,archive
""",
    "raindrop": f"""id,title,note,excerpt,url,folder,tags,created
1,"{TITLE}",,,{URL},Trips/France,"coffee, paris",2021-03-25T08:30:00.000Z
2,Tides,,,https://tides.example/,Unsorted,,2021-04-02T09:00:00.000Z
""",
    "instapaper": f"""URL,Title,Selection,Folder,Timestamp,Tags
{URL},"{TITLE}",,Unread,1616661000,"[""coffee"",""paris""]"
https://tides.example/,Tides,,Archive,1617354000,[]
""",
    "diigo without a header": f"""\
"{TITLE}","{URL}","coffee,paris","","","Highlight: one
Highlight: two","2021-03-25 08:30:00"
"Tides","https://tides.example/","no_tag","","","","2021-04-02 09:00:00"
""",
    "spreadsheet": f"""My links;;;

Name; Link ;TAGS;Date Added
{TITLE};{URL};coffee, paris;25/03/2021 08:30
;;;
Tides;https://tides.example/;;02/04/2021 09:00
""",
}


def read(content, **options):
    data = content.encode() if isinstance(content, str) else content
    return list(read_bookmarks(io.BytesIO(data), ReadOptions(**options)))


def netscape(body, title="Bookmarks"):
    return f"<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<TITLE>{title}</TITLE>\n<DL><p>\n{body}\n</DL><p>"


def json_lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)
