"""One example for each way in which a format can hide, split or misplace text."""

import textwrap

import pytest

from lesbar.documents import DocumentError, read_bytes
from tests.documents.files import docx, mail, odt, pdf, run

SENTENCE = "Sie müssen 120 Euro zahlen."


def paragraphs(*contents, properties=""):
    return "".join(f"<w:p><w:pPr>{properties}</w:pPr>{each}</w:p>" for each in contents)


def field(code, result="", data=""):
    mark = '<w:r><w:fldChar w:fldCharType="{}">{}</w:fldChar></w:r>'.format
    return mark("begin", f"<w:ffData>{data}</w:ffData>") + code + mark("separate", "") + result + mark("end", "")


def item(text, key=1, depth=0):
    return paragraphs(run(text), properties=f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{key}"/></w:numPr>')


def level(depth, form, pattern):
    settings = f'<w:start w:val="1"/><w:numFmt w:val="{form}"/><w:lvlText w:val="{pattern}"/>'
    return f'<w:lvl w:ilvl="{depth}">{settings}</w:lvl>'


NUMBERING = (
    f'<w:abstractNum w:abstractNumId="7">{level(0, "upperRoman", "%1.")}{level(1, "lowerLetter", "%1.%2)")}'
    f"{level(2, 'bullet', 'o')}</w:abstractNum>"
    '<w:num w:numId="1"><w:abstractNumId w:val="7"/></w:num><w:num w:numId="2"><w:abstractNumId w:val="7"/>'
    '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="4"/></w:lvlOverride></w:num>'
)
STYLES = (
    '<w:style w:styleId="A"><w:rPr><w:vanish/></w:rPr></w:style><w:style w:styleId="B"><w:basedOn w:val="A"/></w:style>'
    '<w:style w:styleId="V1"><w:name w:val="toc 1"/></w:style>'
)
CHOICE = '<w:ddList><w:default w:val="1"/><w:listEntry w:val="ja"/><w:listEntry w:val="nein"/></w:ddList>'
RAISED, SHOWN = '<w:vertAlign w:val="superscript"/>', '<w:vanish w:val="0"/>'
LONG = "Wir haben Ihren Brief am Montag bekommen und ihn an die Kasse der Stadt gegeben, weil dort alle Belege aus dem \
letzten Jahr liegen und die Kollegen den Fall schon seit vielen Wochen gut kennen."
LINES = [(100, 200 + 12 * number, line) for number, line in enumerate(textwrap.wrap(LONG, 50))]
MIXED = b"From: a@example.org\nContent-Type: multipart/mixed; boundary=x\n\n--x\n%s\n--x\n%s\n--x--\n"

# The file, its text, and the kinds of its notices.
KINDS = {
    "numbers.docx": (
        docx(
            item("A") + item("B", 1, 1) + item("C", 1, 2) + item("D") + item("E", 1, 1) + item("F", 2) + item("G", 2),
            numbering=NUMBERING,
        ),
        "I. A\n\nI.a) B\n\n• C\n\nII. D\n\nII.a) E\n\nIV. F\n\nV. G",
    ),
    "typed-markers.docx": (
        docx(paragraphs(*(f"{run(marker)}<w:r><w:tab/></w:r>{run('Text')}" for marker in ("1.", "-", "☒")))),
        "1. Text\n\n• Text\n\n☒\tText",
    ),
    "moved.docx": (
        docx(paragraphs(f"<w:moveFrom>{run('B ')}</w:moveFrom>{run('A ')}<w:moveTo>{run('B')}</w:moveTo>")),
        "A B",
    ),
    "joined.docx": (
        docx(paragraphs(run("Ein "), properties="<w:rPr><w:del/></w:rPr>") + paragraphs(run("Satz"))),
        "Ein Satz",
    ),
    "fields.docx": (
        docx(
            paragraphs(
                field("", data=CHOICE),
                field("", data="<w:checkBox><w:checked/></w:checkBox>"),
                field(field("", run("w")) + run(' = "w" "Frau" "Herr"'), run("Frau")),
                field("<w:r><w:instrText>MACROBUTTON NoMacro [Name]</w:instrText></w:r>"),
            )
        ),
        "nein\n\n☒\n\nFrau\n\n[Name]",
    ),
    "unclosed-field.docx": (docx(paragraphs('<w:r><w:fldChar w:fldCharType="begin"/></w:r>', run("Text"))), "Text"),
    "inherited.docx": (
        docx(paragraphs(run("weg") + run("da", SHOWN), properties='<w:pStyle w:val="B"/>'), styles=STYLES),
        "da",
        "hidden",
    ),
    "contents.docx": (
        docx(paragraphs(run("Anfang 1"), properties='<w:pStyle w:val="V1"/>') + paragraphs(run("A")), styles=STYLES),
        "A",
        "contents",
    ),
    "unread.docx": (
        docx(
            paragraphs(f"{run('10')}{run('3', RAISED)}<w:oMath/><w:r><w:object/></w:r>"), header=paragraphs(run("Amt"))
        ),
        "10³",
        *("formula", "object", "margin"),
    ),
    "only-a-header.docx": (docx("<w:p/>", header=paragraphs(run("Amt"))), "Amt"),
    "unread.odt": (
        odt('<t:p>A<t:frame><t:object/><t:image/></t:frame></t:p><t:p><t:hidden-paragraph t:is-hidden="true"/>B</t:p>'),
        *("A", "object", "hidden"),
    ),
    "styles.html": (
        b"<style>p.a, #b {display:none} .a.c {display:block} @media print {p {display:none}} p::before {display:none}"
        b"@media (min-width:9em) {#d {display:block}} #d {color:red} b {display:block}</style>"
        b'<p class=a>weg<p class="a c">A<p id=b>weg<p><b>B</b><b>C</b>',
        *("A\n\nB\n\nC", "hidden"),
    ),
    "accordion.html": (b"<h2><button aria-controls=a>Wer?</button></h2><div id=a hidden>Wir.</div>", "Wer?\n\nWir."),
    "links.html": (
        b"<p><a href=a>Impressum</a><a href=b>Daten</a><a href=b>schutz</a> Nr. <a href=#x>3</a><sup><a href=#n>1</a>",
        "Impressum Datenschutz Nr. 3",
    ),
    "footer.html": (
        f"<p>A<footer><p>{SENTENCE}<p>Impressum</footer><img src=a.png>".encode(),
        *(f"A\n\n{SENTENCE}", "navigation", "picture"),
    ),
    "lists.html": (b"<ol type=a start=2><li><p>A<ul><li>B</ul><li value=5>C</ol>", "b. A\n\n• B\n\ne. C"),
    "outlook.html": (
        b"<p><![if !supportLists]><span style='mso-list:Ignore'>o<span>&nbsp;</span></span><![endif]>A<o:p></o:p></p>",
        "• A",
    ),
    "layout-table.html": (
        b"<table><tr><td><td><h1>A</h1><p>B<table><tr><td>C<td>D<tr><td>E<td>F</table></table>",
        "A\n\nB\n\nC\tD\nE\tF",
    ),
    "form.html": (b"<p>Ich <select><option>a<option selected>b</select> <input value=c>.", "Ich b c."),
    "stale-charset.html": ("<meta charset=iso-8859-1>Größe".encode(), "Größe"),
    "charset.html": ("<meta content='text/html; charset=ISO-8859-2'>Łódź".encode("iso-8859-2"), "Łódź"),
    "bad-byte.html": ("Größe ".encode() + b"\xff", "Größe \ufffd", "characters"),
    "unclosed.html": (b"<pre>a" * 3000, "\n\n".join("a" * 3000)),
    "deep.md": ("".join(f"{'  ' * n}- a\n" for n in range(120)).encode() + b"\nEnde", "• a\n\n" * 120 + "Ende"),
    "rules.md": (b"---\nAchtung: Frist.\n\n---\nA[^1]\n\n[^1]: Satzung\n", "Achtung: Frist.\n\nA\n\nSatzung"),
    "code.md": (f"A\n```\nx = 1\n```\n```\n{SENTENCE}\n```".encode(), f"A\n\n{SENTENCE}", "code"),
    "forwarded.eml": (MIXED % (b"\nA", b"Content-Type: message/rfc822\n\nFrom: b@example.org\n\nB"), "A\n\nB"),
    "attached.eml": (MIXED % (b"\nA", b"Content-Disposition: attachment; filename=b.txt\n\nB"), "A", "attachment"),
    "empty-html.eml": (mail("A", "<img src=a.png>"), "A"),
    "same-start.pdf": (
        pdf(*[[(70, 60, SENTENCE), (70, 120, word)] for word in "AB"]),
        f"{SENTENCE}\n\nA\n\n{SENTENCE}\n\nB",
    ),
    "year.pdf": (pdf([(70, 60, "2026"), (70, 120, "A"), (300, 800, "1")]), "2026\n\nA"),
    "header.pdf": (pdf(*[[(70, 60, f"Bescheid, Teil {n}"), (70, 120, "A")] for n in (4, 5)]), "A\n\nA", "margin"),
    "line-numbers.pdf": (pdf([*LINES, *((70, y, str(11 + n)) for n, (_, y, _) in enumerate(LINES))]), LONG),
    "numbered-rows.pdf": (
        pdf([cell for n in (1, 2, 3) for cell in ((70, 200 + 12 * n, str(n)), (100, 200 + 12 * n, "Miete"))]),
        "1\tMiete\n2\tMiete\n3\tMiete",
    ),
    "drop-cap.pdf": (pdf([(100, 200, LINES[0][2][1:] + " "), *LINES[1:], (80, 212, "W", 30)]), LONG),
    "accents.pdf": (pdf([(70, 200, "fur"), (76, 200, "¨"), (94, 197, "¨"), (94, 200, "Ubung")]), "für Übung"),
    "form.pdf": (
        pdf(
            [(70, 200, "Name: ______"), (70, 230, "Der Antrag wird"), (85, 260, "dringend"), (70, 400, "Danke.")],
            fields=[
                "/FT/Tx/V(Erika)/Rect[106 638 200 652]",
                "/FT/Ch/Ff 131072/Opt[[(1)(bewilligt)][(2)(abgelehnt)]]/V(2)/Rect[165 608 260 622]",
                "/FT/Btn/V/Ja/AS/Ja/AP<</N<</Ja 1 0 R>>>>/Rect[70 579 80 589]",
                "/FT/Tx/V(Ich bin umgezogen.)/Rect[70 500 400 560]",
                "/FT/Tx/F 2/V(versteckt)/Rect[70 300 400 320]",
            ],
        ),
        "Name: ______ Erika\n\nDer Antrag wird abgelehnt\n\n☒ dringend\n\nIch bin umgezogen.\n\nDanke.",
    ),
}


@pytest.mark.parametrize("name", KINDS)
def test_what_can_be_seen_is_read_or_named(name):
    data, text, *kinds = KINDS[name]
    reading = read_bytes(data, name)
    assert (reading.text, [notice.kind for notice in reading.notices]) == (text, kinds)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.html", b"<div id=app></div><script>start()</script>"),
        ("a.html", b"<img src=brief.png>"),
        ("a.docx", docx("<w:altChunk/>")),
        ("a.eml", b"From: a@example.org\nContent-Type: application/pdf; name=brief.pdf\n\nAAAA"),
        ("a.md", b">" * 5000 + b" Text"),
        ("a.html", b"<pre>a" * 100_000),
    ],
    ids=range(6),
)
def test_content_never_gives_an_empty_text(name, data):
    with pytest.raises(DocumentError, match=r"no readable text|too large"):
        read_bytes(data, name)
