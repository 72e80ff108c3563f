from datetime import UTC, datetime

import pytest

from tagsuggest.importers.dates import parse_time
from tagsuggest.limits import InvalidInput
from tests.importers.samples import read


@pytest.mark.parametrize(
    "value",
    [
        *(1616661000, "1616661000.0", "1616661000000", 1616661000000000, "1616661000000000000"),
        *("2021-03-25 08:30", "2021-03-25T10:30:00+02:00", "20210325083000", "2021/03/25 8:30"),
        *("25.03.2021 08:30", "3/25/21 8:30 AM", "25/03/2021 08:30", "March 25th, 2021 8:30"),
        *("Thu, 25 Mar 2021 04:30:00 EDT", "25/Mar/2021:11:30:00 +0300", "44280.3541666667"),
        "Thu Mar 25 2021 09:30:00 GMT+0100 (Central European Standard Time)",
    ],
)
def test_spellings_of_one_moment(value):
    assert parse_time(value, None) == datetime(2021, 3, 25, 8, 30, tzinfo=UTC)


@pytest.mark.parametrize("value", [0, "-1", "n/a", "0001-01-01T00:00:00Z", False])
def test_placeholders_are_no_time(value):
    assert parse_time(value, None) is None


@pytest.mark.parametrize(
    "value", ["2021-13-45", "10:30", "May 3", "1.6E+09", "25 Mar 2021 10:00 IST", [1], "9" * 99]
)
def test_what_would_be_a_guess_is_refused(value):
    with pytest.raises(InvalidInput, match="time: "):
        parse_time(value, None)


def test_day_and_month_are_settled_by_the_file_or_the_caller():
    rows = "url,date\na.example,01/02/2024\n"
    assert "'01/02/2024' could have the day or the month first" in read(rows)[0].reason
    assert read(rows, day_first=True)[0].time.month == 2
    assert read(rows, day_first=False)[0].time.month == 1
    assert read(rows + "b.example,13/02/2024")[0].time.month == 2
    assert read(rows + "b.example,02/13/2024")[0].time.month == 1
    assert read(rows + "b.example,2024-02-03", day_first=True)[1].time.month == 2
