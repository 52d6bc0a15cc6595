"""Seeded documents, and LibreOffice as an independent writer and reader of them."""

import random
import shutil
import subprocess

import pytest

needs_libreoffice = pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")

WORDS = (
    "wir prüfen Ihren Antrag auf Wohngeld bis Freitag und schicken Ihnen danach einen Bescheid über die Höhe der "
    "Gebühr weil das Amt für größere Häuser keine Auskunft gibt Straße Änderung öffentlich Pflicht finden Übersicht "
    "Verwaltungsgericht 120 Euro 2026 7 zahlen müssen"
).split()
_PREFIXES = {name: name for name in ("office", "style", "text", "table")}
_PREFIXES |= {"fo": "xsl-fo-compatible", "draw": "drawing", "svg": "svg-compatible"}
_NAMESPACES = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for prefix, name in _PREFIXES.items()
)
_LEVEL = (
    '<text:list-level-style-{0} text:level="{1}" {2}><style:list-level-properties '
    'text:list-level-position-and-space-mode="label-alignment"><style:list-level-label-alignment '
    'text:label-followed-by="listtab" fo:text-indent="-0.8cm" fo:margin-left="{1}.2cm"/>'
    "</style:list-level-properties></text:list-level-style-{0}>"
)


def convert(files, kind, folder):
    """One call for all files, as LibreOffice takes seconds to start."""
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", kind, "--outdir", folder / "converted", *files]
    subprocess.run(command, check=True, capture_output=True, timeout=300)
    return [folder / "converted" / f"{file.stem}.{kind.partition(':')[0]}" for file in files]


def flat_odt(body, *, font="Liberation Serif", size=12, align="start", gap=0.2, columns=1, margins=""):
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<office:document {_NAMESPACES} xmlns:xlink="http://www.w3.org/1999/xlink" office:version="1.3"
 office:mimetype="application/vnd.oasis.opendocument.text"><office:styles>
<style:default-style style:family="paragraph"><style:paragraph-properties fo:text-align="{align}"
 fo:margin-bottom="{gap}cm"/><style:text-properties fo:font-family="{font}" fo:font-size="{size}pt"/>
</style:default-style>
<style:style style:name="Footnote" style:family="paragraph"><style:text-properties fo:font-size="8pt"/></style:style>
<style:style style:name="Heading_20_1" style:display-name="Heading 1" style:family="paragraph"
 style:default-outline-level="1"><style:text-properties fo:font-size="15pt" fo:font-weight="bold"/></style:style>
<style:style style:name="Bold" style:family="text"><style:text-properties fo:font-weight="bold"/></style:style>
<style:style style:name="Unseen" style:family="text"><style:text-properties text:display="none"/></style:style>
</office:styles><office:automatic-styles>
<text:list-style style:name="bullets">{_LEVEL.format("bullet", 1, 'text:bullet-char="•"')}
{_LEVEL.format("bullet", 2, 'text:bullet-char="◦"')}</text:list-style>
<text:list-style style:name="numbers">{_LEVEL.format("number", 1, 'style:num-format="1" style:num-suffix="."')}
{_LEVEL.format("number", 2, 'style:num-format="a" style:num-suffix="."')}</text:list-style>
<style:style style:name="cell" style:family="table-cell"><style:table-cell-properties fo:padding="0.15cm"/>
</style:style>
<style:style style:name="row" style:family="table-row"><style:table-row-properties fo:keep-together="always"/>
</style:style>
<style:page-layout style:name="page"><style:page-layout-properties fo:page-width="21cm" fo:page-height="29.7cm"
 fo:margin="2cm"><style:columns fo:column-count="{columns}" fo:column-gap="1cm"/></style:page-layout-properties>
<style:header-style><style:header-footer-properties fo:margin-bottom="0.5cm"/></style:header-style>
<style:footer-style><style:header-footer-properties fo:margin-top="0.5cm"/></style:footer-style></style:page-layout>
</office:automatic-styles><office:master-styles><style:master-page style:name="Standard" style:page-layout-name="page">
{margins}</style:master-page></office:master-styles><office:body><office:text>{body}</office:text></office:body>
</office:document>"""


def paragraph(xml):
    return f"<text:p>{xml}</text:p>"


def footnote(xml):
    body = f'<text:note-body><text:p text:style-name="Footnote">{xml}</text:p></text:note-body>'
    return f'<text:note text:note-class="footnote"><text:note-citation>1</text:note-citation>{body}</text:note>'


def listed(style, items):
    xml = "".join(f"<text:list-item>{item}</text:list-item>" for item in items)
    return f'<text:list text:style-name="{style}">{xml}</text:list>'


def table(rows):
    cell = '<table:table-cell table:style-name="cell">{}</table:table-cell>'.format
    xml = "".join(
        f'<table:table-row table:style-name="row">{"".join(map(cell, row))}</table:table-row>' for row in rows
    )
    return f'<table:table><table:table-column table:number-columns-repeated="{len(rows[0])}"/>{xml}</table:table>'


class Generated:
    """A random document as flat ODT in `xml`, and what a reader sees of it in `words` and `rows`."""

    def __init__(self, seed):
        self._random = pick = random.Random(seed)
        self.words, self._notes, self.rows = [], [], []
        columns = pick.choice([1, 1, 1, 2])
        kinds = [self._paragraph] * 3 + [self._heading, self._list] + [self._table] * (columns == 1)
        body = "".join(pick.choice(kinds)() for _ in range(pick.choice([4, 25, 50])))
        # A header can be told from the text only where it recurs.
        margins = len(self.words) > 1200 and (
            "<style:header><text:p>Stadt Neustadt</text:p></style:header><style:footer><text:p>Seite "
            "<text:page-number>1</text:page-number></text:p></style:footer>"
        )
        self.words += self._notes
        self.xml = flat_odt(
            body,
            font=pick.choice(["Liberation Serif", "Liberation Sans", "DejaVu Sans"]),
            size=pick.choice([10, 11, 12]),
            align=pick.choice(["start", "justify"]),
            gap=pick.choice([0, 0.2, 0.4]),
            columns=columns,
            margins=margins or "",
        )

    def _phrase(self, most, end="", seen=None):
        words = self._random.choices(WORDS, k=self._random.randint(1, most))
        words[0] = self._random.choice(["Das", "Ihre", "Über", "Heute"])
        words[-1] += end
        (self.words if seen is None else seen).extend(words)
        return " ".join(words)

    def _sentence(self):
        text = self._phrase(22, ".")
        start, end = sorted(self._random.choices(range(len(text)), k=2))
        before, within, after = text[:start], text[start:end], text[end:]
        match self._random.randrange(12):
            case 0:
                return f'{before}<text:span text:style-name="Bold">{within}</text:span>{after}'
            case 1:
                return f'{before}<text:a xlink:type="simple" xlink:href="#ziel">{within}</text:a>{after}'
            case 2:
                return text + footnote(self._phrase(12, ".", self._notes))
            case 3:
                return f'{text}<text:span text:style-name="Unseen">VERSTECKT</text:span>'
        return text

    def _paragraph(self):
        return paragraph(" ".join(self._sentence() for _ in range(self._random.randint(1, 6))))

    def _heading(self):
        return f'<text:h text:style-name="Heading_20_1" text:outline-level="1">{self._phrase(5)}</text:h>'

    def _list(self, style=None):
        is_nested, style = bool(style), style or self._random.choice(["bullets", "numbers"])
        items = []
        for number in range(self._random.randint(2, 4)):
            self.words.append("•" if style == "bullets" else f"{('abcd' if is_nested else '1234')[number]}.")
            items.append(paragraph(self._phrase(20, self._random.choice(["", ",", "."]))))
            if not is_nested and self._random.random() < 0.2:
                items[-1] += self._list(style)
        return listed(style, items) + ("" if is_nested else "<text:p/>")  # or its HTML would join two lists

    def _table(self):
        width, most = self._random.randint(2, 4), self._random.choice([2, 8])
        rows = [[self._phrase(most) for _ in range(width)] for _ in range(self._random.choice([2, 4, 20]))]
        self.rows += map("\t".join, rows)
        return table([list(map(paragraph, row)) for row in rows]) + "<text:p/>"
