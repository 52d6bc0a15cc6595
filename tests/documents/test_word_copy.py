import io
import random
import re
import zipfile
from collections import Counter

import pytest
from lxml import etree

import lesbar
from lesbar.documents import read_bytes
from lesbar.editor.word_copy import checked_copy
from tests.documents.files import run, zipped
from tests.documents.office import convert, needs_libreoffice

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
BOLD, BY_ANNA = "<w:b/>", 'w:author="Anna" w:date="2026-01-01T10:00:00Z"'
DECOMPOSED = "zu\u0308g"
ITEM = '<w:pPr><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr></w:pPr>'
BOX = (
    '<w:r><w:pict><v:shape style="width:200pt;height:50pt"><v:textbox><w:txbxContent>'
    f"<w:p>{run('Der Kasten gilt unverzüglich.')}</w:p></w:txbxContent></v:textbox></v:shape></w:pict></w:r>"
)
DROP_DOWN = (
    '<w:r><w:fldChar w:fldCharType="begin"><w:ffData><w:ddList><w:listEntry w:val="abgelehnt"/></w:ddList></w:ffData>'
    '</w:fldChar></w:r><w:r><w:instrText> FORMDROPDOWN </w:instrText></w:r><w:r><w:fldChar w:fldCharType="end"/></w:r>'
)
BODY = f"""
<w:p><w:pPr><w:outlineLvl w:val="0"/></w:pPr>{run("Ihr Antrag")}</w:p>
<w:p><w:bookmarkStart w:id="1" w:name="ziel"/>{run("Zahlen  Sie unver")}{run(DECOMPOSED, BOLD)}{run("lich den Betrag.")}
<w:bookmarkEnd w:id="1"/><w:r><w:footnoteReference w:id="2"/></w:r>{run(" Melden Sie sich unverzüg")}
<w:hyperlink w:anchor="ziel">{run("lich im Amt")}</w:hyperlink>{run(".")}{BOX}</w:p><w:p/>
<w:p><w:commentRangeStart w:id="3"/>{run("Kommen Sie un")}<w:commentRangeEnd w:id="3"/>
<w:r><w:commentReference w:id="3"/></w:r><w:del w:id="4" {BY_ANNA}><w:r><w:delText>bedingt</w:delText></w:r></w:del>
<w:ins w:id="5" {BY_ANNA}>{run("verzüglich zu uns", f"<w:rPrChange w:id='6' {BY_ANNA}><w:rPr/></w:rPrChange>")}</w:ins>
{run(". Der Rest wird ")}{DROP_DOWN}{run(".")}</w:p>
<w:p>{ITEM}<w:r><w:t>Bringen Sie un</w:t><w:softHyphen/><w:t>verzüglich den Ausweis mit.</w:t></w:r></w:p>
<w:p>{ITEM}{run("Wir öﬀnen um acht Uhr.")}</w:p>
<w:tbl><w:tblPr/><w:tblGrid><w:gridCol w:w="4000"/><w:gridCol w:w="4000"/></w:tblGrid><w:tr>
<w:tc><w:p>{run("Frist")}</w:p></w:tc><w:tc><w:p>{run("Antworten Sie unverzüglich.")}</w:p></w:tc></w:tr></w:tbl>
<w:p>{run("Wir danken Ihnen.")}</w:p><w:sectPr/>"""
PARTS = {
    "footnotes": '<w:footnote w:type="separator" w:id="0"><w:p/></w:footnote>'
    '<w:footnote w:type="continuationSeparator" w:id="1"><w:p/></w:footnote>'
    f'<w:footnote w:id="2"><w:p>{run("Wir helfen unverzüglich weiter.")}</w:p></w:footnote>',
    "numbering": '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/>'
    '<w:lvlText w:val="%1."/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>',
    "comments": f'<w:comment w:id="3" {BY_ANNA}><w:p>{run("Zu streng?")}</w:p></w:comment>',
}


def word_file(body, **parts):
    """With the content types and relationships that Word requires."""
    package, office = "http://schemas.openxmlformats.org/package/2006", "application/vnd.openxmlformats-"
    spaces = f'xmlns:w="{W[1:-1]}" xmlns:v="urn:schemas-microsoft-com:vml"'

    def related(targets):
        kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
        entries = (f'<Relationship Id="{k}" Type="{kinds}/{k}" Target="{target}"/>' for k, target in targets.items())
        return f'<Relationships xmlns="{package}/relationships">{"".join(entries)}</Relationships>'

    override = f'<Override PartName="/word/{{}}.xml" ContentType="{office}officedocument.wordprocessingml.{{}}+xml"/>'
    types = override.format("document", "document.main") + "".join(override.format(name, name) for name in parts)
    types += f'<Default Extension="rels" ContentType="{office}package.relationships+xml"/>'
    contents = parts | {"document": f"<w:body>{body}</w:body>"}
    return zipped(
        {
            "[Content_Types].xml": f'<Types xmlns="{package}/content-types">{types}</Types>',
            "_rels/.rels": related({"officeDocument": "word/document.xml"}),
            "word/_rels/document.xml.rels": related({name: f"{name}.xml" for name in parts}),
            **{f"word/{name}.xml": f"<w:{name} {spaces}>{xml}</w:{name}>" for name, xml in contents.items()},
        }
    )


LETTER = word_file(BODY, **PARTS)
TEXT = read_bytes(LETTER, "a.docx").text


def part(data, name):
    return etree.fromstring(zipfile.ZipFile(io.BytesIO(data)).read(f"word/{name}.xml"))


def checked(text, findings=()):
    blank = {"file": "a.docx", "text": text, "level": "B2", "passed": False, "target": "B1"}
    return blank | {"findings": list(findings)}


def finding(span, suggestion="sofort"):
    told = {"kind": "officialese", "message": "Zu amtlich.", "suggestion": suggestion}
    return told | {"spans": [list(span)], "applicable": bool(suggestion)}


def rejected(data):
    """Each sign with its format and with what holds it, once all but Anna's changes and comments are rejected."""

    def is_ours(element):
        return element.get(f"{W}author", "Anna") != "Anna"

    def outline(element):
        if element is None or is_ours(element):
            return None
        inner = tuple(filter(None, map(outline, element)))
        is_bare = element.tag in (f"{W}rPr", f"{W}pPr") and not inner
        return not is_bare and (element.tag, element.get(f"{W}val"), inner)

    def signs(element, holders):
        tag = element.tag.removeprefix(W)
        if (tag == "ins" and is_ours(element)) or tag in ("rPr", "pPr"):
            return
        if tag in ("t", "delText"):
            yield from ((sign, holders) for sign in element.text or "")
        elif tag.startswith("comment"):
            yield from [(tag, holders)] * (element.get(f"{W}id") == "3")
        elif not len(element) and tag != "p":
            yield tag, holders
        held = holders if tag == "del" and is_ours(element) else (*holders, tag, outline(element.find(f"{W}rPr")) or 0)
        for child in element:
            yield from signs(child, held)
        if tag == "p" and not any(map(is_ours, element.iterfind(f"{W}pPr/{W}rPr/{W}ins"))):
            yield "¶", outline(element.find(f"{W}pPr")) or 0

    return [sign for name in ("document", "footnotes") for sign in signs(part(data, name), ())]


def assert_valid(data):
    roots = [part(data, name) for name in ("document", "footnotes", "comments")]
    changes = [each.get(f"{W}id") for root in roots for each in root.iter(f"{W}ins", f"{W}del", f"{W}rPrChange")]
    comments = [each.get(f"{W}id") for each in roots[2]]
    assert max(Counter(changes + comments).values()) == 1
    marks = [each for root in roots for each in root.iter() if re.search("comment(Range|Ref)", each.tag)]
    for key in comments:
        order = [each.tag.removeprefix(W) for each in marks if each.get(f"{W}id") == key]
        assert order == ["commentRangeStart", "commentRangeEnd", "commentReference"]
    for root in roots:
        for element in root.iter(f"{W}pPr", f"{W}rPr"):
            assert element.getprevious() is None or element.getparent().tag == f"{W}pPr"
        assert not root.findall(f".//{W}del//{W}t")
        assert not root.findall(f"{W}footnote//{W}commentReference")
        assert not root.findall(f".//{W}txbxContent//{W}commentReference")


def comments_of(data):
    return ["\n".join("".join(line.itertext()) for line in comment) for comment in part(data, "comments")]


def test_replacements_are_tracked_wherever_their_words_stand():
    spans = [match.span() for match in re.finditer("unverzüglich", TEXT)]
    copy = checked_copy(LETTER, checked(TEXT, map(finding, spans)), "de")
    assert_valid(copy)
    assert rejected(copy) == rejected(LETTER)
    # A text box only gets the comment.
    expected = TEXT.replace("unverzüglich", "sofort").replace("gilt sofort", "gilt unverzüglich")
    assert (len(spans), read_bytes(copy, "a.docx").text) == (7, expected)
    earlier, level, *advice = comments_of(copy)
    assert earlier == "Zu streng?"
    assert re.match("Sprachniveau B2.*Ziel B1 nicht erreicht", level)
    assert len(advice) == 7 and all("Zu amtlich.\nVorschlag: sofort" in each for each in advice)
    before, after = (zipfile.ZipFile(io.BytesIO(each)) for each in (LETTER, copy))
    assert before.namelist() == after.namelist()
    assert before.read("word/numbering.xml") == after.read("word/numbering.xml")


@pytest.mark.parametrize("seed", range(60))
def test_no_edit_is_lost_and_rejecting_all_restores_the_file(seed):
    pick, text = random.Random(seed), TEXT
    for _ in range(pick.randint(1, 3)):
        start = pick.randrange(len(text) + 1)
        new = pick.choice(["", "", "NEU", " NEU ", "\n\nNEU.", "NEU\n\n", "\n", "\tNEU", "<NEU>&"])
        text = text[:start] + new + text[start + pick.choice([0, 1, 8, 70]) :]
    spans = [sorted(pick.sample(range(len(text)), 2)) for _ in range(4)]
    copy = checked_copy(LETTER, checked(text, [finding(span, None) for span in spans]), "de")
    assert_valid(copy)
    assert rejected(copy) == rejected(LETTER)
    told = [each for each in comments_of(copy) if "nicht eintragen" in each]
    stored = read_bytes(copy, "a.docx").text
    assert told or "".join(stored.split()) == "".join(text.split())
    assert stored.count("NEU") + sum(each.count("NEU") for each in told) >= text.count("NEU")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Ihr Antrag\n\n", ""),
        ("Ihr Antrag\n\n", "Ihr Antrag\n\nGuten Tag.\n\n"),
        ("Betrag. Melden", "Betrag.\n\nMelden"),
        ("Antrag\n\nZahlen", "Antrag: Zahlen"),
        ("acht Uhr.", "acht Uhr.\n\n3. Wir schließen um vier."),
        ("1. Bringen Sie unverzüglich den Ausweis mit.\n\n2. Wir", "1. Wir"),
        ("\n\n2. Wir öffnen um acht Uhr.", ""),
        ("Frist\tAntworten", "Termin\tSchreiben"),
        ("helfen unverzüglich weiter", "helfen gern"),
    ],
)
def test_everyday_edits_become_tracked_changes(old, new):
    assert old in TEXT
    copy = checked_copy(LETTER, checked(TEXT.replace(old, new)), "de")
    assert read_bytes(copy, "a.docx").text == TEXT.replace(old, new)
    assert rejected(copy) == rejected(LETTER)
    assert len(comments_of(copy)) == 2


@needs_libreoffice
def test_libreoffice_shows_each_comment_at_its_words(tmp_path):
    words = ["Zahlen Sie unverzüglich", "sich unverzüglich im", "Sie unverzüglich zu", "den Ausweis", "Antworten"]
    findings = [finding(re.search(each, TEXT).span(), None) for each in (*words, "helfen unverzüglich")]
    (tmp_path / "a.docx").write_bytes(checked_copy(LETTER, checked(TEXT, findings), "de"))
    (tmp_path / "plain.docx").write_bytes(word_file(f"<w:p>{run('Zahlen Sie umgehend den Betrag.')}</w:p>"))
    lesbar.check(tmp_path / "plain.docx", out=tmp_path / "b.docx", jobs=1)
    first, second = map(etree.parse, convert([tmp_path / "a.docx", tmp_path / "b.docx"], "fodt", tmp_path))

    def commented(tree):
        """LibreOffice stores a comment where its words start, and a mark where they end."""
        found, active = {}, set()
        walk = etree.iterwalk(tree.find("{*}body"), ("start", "end"))
        for event, element in walk:
            tag, name = etree.QName(element).localname, next((v for k, v in element.items() if k.endswith("}name")), "")
            text = element.tail if event == "end" else element.text
            if event == "start" and tag == "annotation":
                found[name], text = "", ""
                active.add(name)
                walk.skip_subtree()
            elif tag == "annotation-end":
                active.discard(name)
            for each in active:
                found[each] += text or ""
        return [" ".join(each.split()) for each in found.values()]

    shown = [each.replace("\xad", "").replace("u\u0308", "ü").replace("bedingt", "") for each in commented(first)]
    assert sorted(shown) == sorted(["Ihr", "Kommen Sie un", "1 Wir helfen unverzüglich weiter.", *words])
    assert "umgehendsofort" in commented(second)
    assert [etree.QName(region[0]).localname for region in second.iter("{*}changed-region")] == [
        "deletion",
        "insertion",
    ]


def test_only_one_word_file_gives_a_copy(tmp_path):
    for name in ("a.docx", "b.docx"):
        (tmp_path / name).write_bytes(LETTER)
    (tmp_path / "c.txt").write_text("Hallo.")
    (tmp_path / "broken.docx").write_bytes(LETTER[:100])
    mistakes = {"also an input": "a.docx", "4 inputs": "", "not a .docx": "c.txt", "damaged": "broken.docx"}
    for message, name in mistakes.items():
        with pytest.raises(lesbar.LesbarError, match=message):
            lesbar.check(tmp_path / name, out=tmp_path / "a.docx", on_error="skip", jobs=1)
    assert (tmp_path / "a.docx").read_bytes() == LETTER
