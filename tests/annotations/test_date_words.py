import pytest

ADMITTED = "She was {{admitted|1 in=t1}} on [[10 March 2021|t1 x]]. "
FEVER = "{{Fever|2 in=t2}} began [[three days before|t2 x @3]] {{admission|3 same=1}}."


def entry_of(doc, word):
    return next(entry for entry in doc._.timeline if entry.event.text == word)


@pytest.mark.parametrize(
    ("text", "when", "reasons"),
    [
        ("It {{fell|1}}.", "", []),
        ("It {{fell|1 in=t1}} in [[June 1941|t1 x]].", "June 1941", ["June 1941: 'June 1941'"]),
        (
            "It {{fell|1 in=t1}} on [[Monday|t1 x]].",
            "11 Mar 2024",
            ["11 Mar 2024: 'Monday', counted from the date written"],
        ),
        (
            "We left on 2 May 1990. It {{fell|1 in=t1}} on [[5 May|t1 x]].",
            "5 May 1990",
            ["5 May 1990: '5 May', completed from the dates around it"],
        ),
        ("It {{fell|1 then=now}}.", "13 Mar 2024", ["13 Mar 2024: from the date written"]),
        (
            "# [[2 May 1990|t1 x]]\n\nIt {{fell|1 then=t1}}.",
            "2 May 1990",
            ["2 May 1990: from the heading above, '2 May 1990'"],
        ),
        ("It {{fell|1 after=t1}} after [[1940|t1 x]].", "after 1940", ["after 1940: '1940'"]),
        (
            "It {{fell|1 by=t1}} by [[summer 1941|t1 x]].",
            "by summer 1941",
            ["by summer 1941: 'summer 1941'"],
        ),
        (
            "It {{fell|1 from=t1 to=t2}} from [[26 Feb 2024|t1 x]] to [[1 March 2024|t2 x]].",
            "26 Feb to 1 Mar 2024",
            ["26 Feb 2024: '26 Feb 2024'", "until 1 Mar 2024: '1 March 2024'"],
        ),
        (
            "It {{rose|1 in=t1}} in [[1940|t1 x]], {{fell|2}} and {{sank|3 in=t2}} in "
            "[[June 1941|t2 x]].\n--- order\n1 < 2 < 3",
            "between 1940 and June 1941",
            ["between 1940 and June 1941: after 'rose' (1940) and before 'sank' (June 1941)"],
        ),
        (
            "It {{fell|1 in=t1}} in [[1950|t1 x]] and {{sank|2 in=t2}} on [[25 June 1950|t2 x]]."
            "\n--- order\n1 < 2",
            "1950, by 25 Jun",
            ["1950: '1950'", "1950, by 25 Jun: before 'sank' (25 Jun 1950)"],
        ),
        (
            ADMITTED + FEVER.replace("Fever", "fell"),
            "7 Mar 2021",
            ["7 Mar 2021: 3 days before 'admitted' (10 Mar 2021)", "10 Mar 2021: '10 March 2021'"],
        ),
        (
            "She was {{admitted|1}}. " + FEVER.replace("Fever", "fell"),
            "3 days before admission",
            ["3 days before 'admitted'"],
        ),
        (
            "It {{rose|1 in=t1}} in [[1990|t1 x]] and {{fell|2 in=t2}} [[3 days later|t2 x @1]].",
            "3 days after 'rose' (1990)",
            ["3 days after 'rose' (1990)", "1990: '1990'"],
        ),
        (
            "He {{fell|1 in=t1}} at [[the age of 23|t1 x]].",
            "at age 23",
            ["at age 23: 'the age of 23'"],
        ),
        (
            "It {{fell|1 in=t1}} at [[the age of 23|t1 x]] and {{sank|2 in=t2}} in [[1950|t2 x]]."
            "\n--- order\n1 < 2",
            "at age 23 (by 1950)",
            ["at age 23: 'the age of 23'", "by 1950: before 'sank' (1950)"],
        ),
    ],
)
def test_when_and_why(marked, text, when, reasons):
    doc = marked(text, "2024-03-13")
    entry = entry_of(doc, "fell")
    assert entry.when == when
    assert [str(reason) for reason in doc._.timeline.explain(entry)] == reasons


def test_a_reason_carries_its_spans(marked):
    doc = marked(ADMITTED + FEVER)
    counted, stated = doc._.timeline.explain(entry_of(doc, "Fever").event)
    assert (counted.basis, counted.events) == ("counted", (stated.event,))
    assert counted.timexes + stated.timexes == tuple(doc.spans["timexes"])[::-1]


def test_records_hold_the_new_fields_as_plain_values(marked):
    fever, admitted = marked(ADMITTED + FEVER)._.timeline.to_records()
    assert (fever["when"], fever["origin"], fever["offset"]) == ("7 Mar 2021", "admitted", "-P3D")
    assert admitted["mentions"] == "admitted@8; admission@65"


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (None, "by 'three days before', counted from 'admitted',"),
        ("1999", "by the given date 1999"),
    ],
)
def test_a_conflict_names_the_date_that_was_set_aside(marked, given, words):
    doc = marked(ADMITTED + FEVER + "\n--- order\n1 < 2")
    entry_of(doc, "Fever").event._.given_date = given
    (conflict,) = doc._.timeline.conflicts
    assert f"'Fever' (character 35) {words} contradicts the given link" in conflict.message
    assert entry_of(doc, "Fever").when == "10 Mar 2021 or later"
