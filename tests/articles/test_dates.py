import contextlib
from datetime import date, datetime, timedelta, timezone

import pytest
from babel.dates import format_date
from hypothesis import given, settings
from hypothesis import strategies as st

from apps.articles.engine.dates import AmbiguousDateError, read_date

SPELLINGS = {
    "2024-03-05": [
        "2024-03-05",
        "2024/3/5",
        "2024.03.05",
        "20240305",
        "2024年3月5日",
        "２０２４年３月５日 星期二",
        "二〇二四年三月五日",
        "民國113年3月5日",
        "5 มีนาคม 2567",
        "วันอังคารที่ 5 มีนาคม พ.ศ. 2567",
        "๕ มี.ค. ๒๕๖๗",
        "5 มี.ค. 67",
        "5/3/2567",
        "2567-03-05",
        "5 марта 2024 г.",
        "5 мар. 2024",
        "05.03.2024",
        "05.03.24",
        "March 5th, 2024",
        "5-Mar-24",
        "45356",
        45356.0,
        date(2567, 3, 5),
        "5 Mar 2024 14:30 IST",
    ],
    "2024-02-29": ["29 ก.พ. 2567", "29/02/2567"],
    "2024-03-05T14:30:00": [
        "2024-03-05 14:30",
        "2024年3月5日 14时30分",
        "2024年03月05日14:30",
        "2024/3/5 下午2:30",
        "发布时间：2024-03-05 14:30:00",
        "5 มี.ค. 2567 เวลา 14.30 น.",
        "14:30 น. 5 มีนาคม 2567",
        "5 марта 2024, 14:30",
        "14:30 05.03.2024",
        "Mar 5, 2024 2:30 p.m.",
        "45356,604166667",
        "20240305143000",
    ],
    "2024-03-05T00:05:00": ["March 5, 2024 12:05 AM", "2024/3/5 上午12:05"],
    "2024-03-05T14:30:00+08:00": [
        "Tue, 05 Mar 2024 14:30:00 CST",
        "Tue Mar 05 14:30:00 CST 2024",
        "Tue Mar 05 2024 14:30:00 GMT+0800 (中国标准时间)",
        "2024-03-05T14:30:00.250+08:00",
        "2024-03-05T14:30:00+08",
        "北京时间2024年3月5日14:30",
    ],
    "2024-03-05T14:30:00+07:00": ["Tue, 05 Mar 2024 14:30:00 ICT", "อ., 05 มี.ค. 2567 14:30:00 +0700"],
    "2024-03-05T14:30:00+03:00": ["5 марта 2024 в 14:30 МСК", "Вт, 05 мар 2024 14:30:00 +0300"],
    "2024-03-05T14:30:00-05:00": ["2024-03-05 14:30:00 -0500", "5 Mar 2024 14:30 EST"],
    "2024-03-05T14:30:00+00:00": [1709649000, "1709649000000", "20240305T143000Z", "2024-03-05t14:30:00z"],
}


@pytest.mark.parametrize("expected", SPELLINGS)
def test_usual_spellings(expected):
    found = {str(spelling): read_date(spelling) for spelling in SPELLINGS[expected]}
    assert {spelling: day for spelling, day in found.items() if not day or day.isoformat() != expected} == {}


def test_impossible_and_partial_dates_are_unknown():
    impossible = ["2023-02-29", "31.04.2024", "2024-03-05 25:00", "2999-01-01", "0000-00-00", "1970-01-01"]
    partial = ["2024", "2024-03", "March 2024", "3月5日", "5 марта 14:30", "yesterday", "0", "14:30", True]
    assert [value for value in impossible + partial if read_date(value)] == []


def test_cst_is_american_only_for_an_american_source(read):
    table = "title,date,source\nA,5 Mar 2024 14:30 CST,Lake News\nB,5 Mar 2024 14:30 CST,Other\n"
    found = read(table, source_zones={"Lake News": "America/Chicago"})
    assert found.dates == ["2024-03-05T14:30:00-06:00", "2024-03-05T14:30:00+08:00"]


def test_a_time_without_a_zone_takes_the_chosen_zone_then_the_sources_then_utc(read):
    table = (
        "title,date,source\nA,2024-03-05 10:00,River\nB,2024-03-05 10:00,Other\nC,2024-03-05 10:00Z,River\n"
    )
    zones = {"River": "Asia/Bangkok"}
    by_source = read(table, source_zones=zones)
    assert [day[-6:] for day in by_source.dates] == ["+07:00", "+00:00", "+00:00"]
    assert "taken as UTC" in by_source.notes[0]
    chosen = read(table, source_zones=zones, time_zone="Europe/Moscow")
    assert [day[-6:] for day in chosen.dates] == ["+03:00", "+03:00", "+00:00"]


@pytest.mark.parametrize(("later", "first"), [("25/04/2024", "2024-04-03"), ("04/25/2024", "2024-03-04")])
def test_a_later_row_settles_the_order_of_the_column(read, later, first):
    assert read(f"title,date\nA,03/04/2024\nB,{later}\n").dates == [first, "2024-04-25"]


@pytest.mark.parametrize("others", ["", "B,25/04/2024\nC,04/25/2024\n"])
def test_an_order_that_is_open_or_contradicted_is_asked_for(read, others):
    table = f"title,date\nA,03/04/2024\n{others}"
    (refusal,) = read(table).refusals
    assert "line 2" in refusal
    assert "03/04/2024" in refusal
    assert "--date-order" in refusal
    assert read(table, date_order="mdy").dates[0] == "2024-03-04"


def test_a_chinese_table_may_put_a_short_year_first(read):
    assert "--date-order" in read("标题,日期\n港口重新开放,24/03/15\n").refusals[0]
    assert read("标题,日期\n港口重新开放,24/03/15\n", date_order="ymd").dates == ["2024-03-15"]


def test_an_unknown_date_is_noted_and_not_refused(read):
    found = read("title,date\nA,31/02/2024\n")
    assert (found.dates, found.refusals) == ([None], [])
    assert "31/02/2024" in found.notes[0]


def test_a_column_of_times_joins_the_column_of_dates(read):
    table = "หัวข้อ,วันที่,เวลา\nก,5 มี.ค. 2567,14.30\nข,5 มี.ค. 2567,\n"
    assert read(table, time_zone="Asia/Bangkok").dates == ["2024-03-05T14:30:00+07:00", "2024-03-05"]


days = st.dates(date(1980, 1, 1), date(2024, 12, 31))


@settings(derandomize=True, deadline=None)
@given(days, st.sampled_from(["en", "en_GB", "ru", "th", "zh"]), st.sampled_from(["medium", "long", "full"]))
def test_any_day_as_a_locale_prints_it(day, locale, style):
    assert read_date(format_date(day, style, locale)) == day


@settings(derandomize=True, deadline=None)
@given(days, st.times(), st.integers(-48, 56))
def test_any_instant_as_feeds_print_it(day, clock, quarters):
    moment = datetime.combine(day, clock.replace(microsecond=0), timezone(timedelta(minutes=15 * quarters)))
    assert read_date(f"{moment:%a, %d %b %Y %H:%M:%S %z}").isoformat() == moment.isoformat()


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text("0123456789๕/.-:+ 年月日十TZpm", max_size=30) | st.text(max_size=20))
def test_any_text_is_a_possible_date_or_none(text):
    with contextlib.suppress(AmbiguousDateError):
        found = read_date(text)
        assert found is None or 1900 <= found.year < 2100
