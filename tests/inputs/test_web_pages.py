import pytest


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<p>It\n  <b>fe</b>ll&nbsp;in 1990.<p>It rose.", "It fell in 1990.\n\nIt rose."),
        ("<div>One</div><div>Two</div><div><br></div><div>Three</div>", "One\nTwo\n\nThree"),
        ("<div>One<br></div><div>Two</div>", "One\nTwo"),
        ("One<br>\nTwo<br><br>Three", "One\nTwo\n\nThree"),
        ("<nav>Home</nav><script>x=1</script><p hidden>No</p><del>June</del><!-- c -->May", "May"),
        ("<body>In</body></html><p>After", "In\n\nAfter"),
        ("<h2>4 <i>May</i></h2><ul><li>A<li><p>B</p></ul>", "## 4 May\n\n- A\n\n- B"),
        ('<ol start=4><li>A<ol type="a"><li>B</ol><li>C</ol>', "4. A\n\na. B\n\n5. C"),
        ("<blockquote>A<blockquote>B<br>C</blockquote></blockquote>", "> A\n>\n>> B\n>> C"),
        ("<pre>09:00 up\n09:05 down</pre>", "09:00 up\n09:05 down"),
        ("In 1990<sup>2</sup>, on the 4<sup>th</sup>", "In 1990^2, on the 4th"),
        ("<table><tr><td><p>One</p><p>Two</p></table>", "One\n\nTwo"),
        ("<table><tr><td>Date:<td>4 May</table>", "Date: 4 May"),
        (
            "<table><tr><td rowspan=2>4 May<td>A|B<tr><td>C<br>D</table>",
            "| 4 May | A/B |\n| 4 May | C D |",
        ),
        ('<div title="header"><p>Dated</p></div><p>Body</p>', "Body"),
    ],
)
def test_text_is_what_a_browser_shows(read, markup, text):
    assert read({"a.html": markup}).one.text == f"{text}\n"


def test_author_and_counted_paragraphs(read, cite):
    one = read({"a.htm": '<meta name="author" content="Ian Holt"><h1>Top</h1><p>One<p>Two'}).one
    assert cite(one, "Two") == ("para. 2", "Ian Holt")


def test_nothing_is_fetched(read):
    page = '<!DOCTYPE p [<!ENTITY x SYSTEM "other">]><iframe src="other"></iframe><p>Own &x;</p>'
    text = read({"a.html": page, "other": "Elsewhere"}).one.text
    assert "Own" in text and "Elsewhere" not in text


@pytest.mark.parametrize("tag", ["<div>", "<blockquote>", "<ul><li>", "<table><tr><td>"])
def test_deep_nesting_is_refused(read, tag):
    assert "more than 200 deep" in read({"a.html": tag * 5000 + "It fell."}).problems[0]
