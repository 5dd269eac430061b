"""Dates that the text states."""

import pytest


@pytest.mark.parametrize(
    "marked",
    [
        "It opened on {May 4, 2020|2020-05-04}, {4 May 2020|2020-05-04} or {the 4th of May,"
        " 2020|2020-05-04}.",
        "It opened on {Jan. 5, 1996|1996-01-05} and shut on {Sept 30th 1999|1999-09-30}.",
        "Signed on {the twenty-first day of June, 1887|1887-06-21}.",
        "Signed this {3rd day of March, 2015|2015-03-03}.",
        "It opened on {Monday, 4 May 2020|2020-05-04} and shut on {Wed., May 6, 2020|2020-05-06}.",
        "It ran on {2020-05-04|2020-05-04}, {2020/5/6|2020-05-06} and {2020.05.07|2020-05-07}.",
        "It ran on {04-MAY-2020|2020-05-04}, {5May2020|2020-05-05} and {06-May-20|2020-05-06}.",
        "It ran on {20200504|2020-05-04}.",
        "We filed it in {June 2016|2016-06}, {July of 2017|2017-07} and {Aug. '18|2018-08}.",
        "It ran in {2021-03|2021-03} and {04/2022|2022-04}.",
        "It ran in {2020-W53|2020-W53}, on {2021-W01-2|2021-01-05} and in {week 12 of"
        " 2021|2021-W12}.",
        "It opened in {nineteen ninety-six|1996} and shut in {the year two thousand|2000}.",
        "In {2003|2003} people fled, and in {1066|1066} the king fell.",
        "In {May 2020|2020-05} 300 people left.",
        "On {4 May|2023-05-04}, 1500 people marched.",
        "Smith v. Jones, 410 U.S. 113 ({1973|1973}).",
        "The {2008|2008} crisis hit the pre-{2005|2005} loans.",
        "ON {4 MAY 2020|2020-05-04} THE PUMP FAILED.",
        "Date:{2020-05-04|2020-05-04}",
        "17,{2020-05-04|2020-05-04},ok",
    ],
)
def test_spellings(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "The wall fell in {44 BC|BC0044} and was rebuilt in {AD 12|0012}, or {79 C.E.|0079}",
        "He died on {15 March 44 BCE|BC0044-03-15}.",
        "Rome fell in {476|0476}.",
        "Rome ruled it {AD 43|0043}-{410|0410}.",
        "It was dug in {the 1960s|196}, {the '80s|198}, {the nineties|199} and {the 1800s|18}.",
        "It was dug in {the mid-1980s|198} and {the 470s BC|BC047}.",
        "It was dug in {the 18th century|17} and {the twenty-first century|20}.",
        "It was dug in {the fifth century BC|BC04}.",
        "It grew in {the 18th|17} and {19th centuries|18}.",
    ],
)
def test_eras_decades_and_centuries(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "It rose in {Q2 2023|2023-Q2}, {2023-Q3|2023-Q3}, {4Q23|2023-Q4} and {H1 2024|2024-H1}.",
        "It rose in {the third quarter of 2019|2019-Q3} and {the second half of 2020|2020-H2}.",
        "It rose in {the first quarter of last year|2023-Q1}.",
        "It said {fourth-quarter|2023-Q4} profit rose.",
        "It rose in {fiscal 2019|2019} and {FY21|2021}.",
        "It rained in {the summer of 1969|1969-SU} and {autumn 1970|1970-FA}.",
        "It rained {last summer|2023-SU} and will open {this fall|2024-FA}.",
    ],
)
def test_quarters_and_seasons(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "They met on {Christmas Eve 1914|1914-12-24} and at {Easter 1916|1916-04-23}.",
        "It shut on {Thanksgiving|2023-11-23} and will open on {Good Friday|2024-03-29}.",
        "It shut on {New Year’s Day|2024-01-01} and will open on {Labor Day|2024-09-02}.",
        "They voted on {the first Monday in May 2020|2020-05-04}.",
        "They voted on {the last Friday of June 2021|2021-06-25}.",
    ],
)
def test_holidays(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "She ran it {1990|1990}-{95|1995}, {1998|1998}–{02|2002} and {2004|2004}/{05|2005}.",
        "She ran it from {1914|1914} to {1918|1918} ({1914|1914}—{1918|1918}).",
        "Ada ({1815|1815}–{1852|1852}) wrote it.",
        "The war lasted {264|BC0264}–{241 BC|BC0241}.",
        "It ran {3|2020-05-03}-{5 May 2020|2020-05-05}.",
        "It ran {May 3|2020-05-03}–{5, 2020|2020-05-05}.",
        "It ran between {3|2020-05-03} and {5 May 2020|2020-05-05}.",
        "It ran on {3|2020-05-03}, {4|2020-05-04} and {5 May 2020|2020-05-05}.",
        "It ran from {28 April|2020-04-28} to {2 May 2020|2020-05-02}.",
        "It ran from {May|2019-05} to {July 2019|2019-07}.",
        "It ran from {November|2018-11} to {February 2019|2019-02}.",
        "It ran from {December 30|2019-12-30} to {January 2, 2020|2020-01-02}.",
        "It ran from {March|2023-03} to {May last year|2023-05}.",
        "It ran {2020-05-03|2020-05-03}/{2020-05-05|2020-05-05}.",
        "It ran {1/3/2020|2020-01-03}-{1/15/2020|2020-01-15}.",
        "It will run {Monday|2024-03-18} to {Friday|2024-03-22}.",
        "It ran from {May|2023-05} to {July|2023-07}.",
        "It ran from {February|2023-02} to {June|2023-06}.",
        "It ran in {the 1960s|196} and {70s|197}.",
        "During {1941|1941}-{45|1945} troops held it.",
        "She ran the port {1998|1998}–{2002|2002}.",
        "It ran {Q1|2020-Q1}-{Q3 2020|2020-Q3} and in {the mid-to-late 1990s|199}.",
        "It leaked in {2004|2004} and {2011|2011}, and in {2012|2012}, 15 men left.",
    ],
)
def test_ranges(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "It opened on {6/15/52|1952-06-15} and closed in {'98|1998}.",
        "Born {3/14/29|1929-03-14}, she was admitted on {3/1/24|2024-03-01}.",
        "The lease will end on {6/30/45|2045-06-30}.",
        "He sailed in {1848|1848} and came home in {’51|1851}.",
    ],
)
def test_two_digit_years(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "It was fitted on {25.01.2022|2022-01-25} and removed on {03.02.2022|2022-02-03}.",
        "It was fitted on {03/02/2022|2022-02-03} and removed on {25/02/2022|2022-02-25}.",
        "It was fitted on {03/02/2022|2022-03-02} and removed on {03/25/2022|2022-03-25}.",
        "It was fitted on {03-02-2022|2022-03-02}.",
        "She was admitted on {3/4|2024-03-04} and left on {3/9|2024-03-09}.",
    ],
)
def test_day_and_month_order(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "It was signed on {31 June 2019|None} and filed on {2 July 2019|2019-07-02}.",
        "It was signed on {29 February 1900|None}, not {29 February 2000|2000-02-29}.",
        "It was signed on {February 30|None}, {2021-02-29|None} or {4/31/2020|None}.",
        "It was signed in {2021-W53|None}.",
        "It was signed on {31 June 2019 at 10:00|None}.",
    ],
)
def test_dates_that_do_not_exist(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "it opened on {jan. 5 , 1996|1996-01-05} and shut in {may 1997|1997-05} .",
        "it opened on {sept . 5|2023-09-05} , and it may have shut in {may|2023-05} .",
        "it grew in {the mid - 1980s|198} and in {1990|1990} - {95|1995} .",
        "It opened on {4 May\n2020|2020-05-04} and shut on {June\r\n   5, 2021|2021-06-05}.",
        "It failed on {4\u00a0May\u00a02020 at 3:27\u202fPM|2020-05-04T15:27}.",
        "İİ  It  opened   on {4  May  2020|2020-05-04}  .",
        "It opened in {May|2023-05}\n\n2000 people came.",
    ],
)
def test_untidy_text(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "We sailed on {14.11.2020|2020-11-14} with fuel taken at Lome {09.11|2020-11-09}.",
        "We sailed on {14.11.2020|2020-11-14} and stayed out until {19.11|2020-11-19}.",
        "We had fuel taken at Lome 09.11 and left.",
        "We sailed on {14.11.2020|2020-11-14} and woke at {09.11|2020-11-14T09:11}.",
        "We sailed on {14.11.2020|2020-11-14}. The fee came to 25.11 and we paid.",
        "We sailed on {14.11.2020|2020-11-14}. See 12.11 for details.",
        "We sailed on {14.11.2020|2020-11-14}. Haemoglobin 13.11, sodium normal.",
    ],
)
def test_dates_with_dots(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "We were shut from {Monday the 4th|2024-03-04} until {Friday|2024-03-08}.",
        "It sank on {the night of 4th|2024-03-04TNI}.",
        "On {Monday|2024-03-11} the 4th Infantry attacked.",
    ],
)
def test_an_ordinal_after_a_weekday_or_night(check, marked):
    check(marked)
