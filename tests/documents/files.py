"""Small documents, written by hand."""

import io
import zipfile
from email.message import EmailMessage

from lesbar.documents import read_bytes


def text_of(data, name):
    return read_bytes(data, name).text


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def run(text, style=""):
    return f'<w:r><w:rPr>{style}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def docx(body, **parts):
    space = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    members = {f"word/{name}.xml": f"<w:{name} {space}>{xml}</w:{name}>" for name, xml in parts.items()}
    return zipped(members | {"word/document.xml": f"<w:document {space}><w:body>{body}</w:body></w:document>"})


def odt(body, manifest=""):
    content = (
        f'<o:document-content xmlns:o="o" xmlns:t="t"><o:body><o:text>{body}</o:text></o:body></o:document-content>'
    )
    return zipped({"content.xml": content, "META-INF/manifest.xml": manifest})


def pdf(*pages, trailer="", fields=()):
    """A page is a list of drawing commands, or of (x, y from the top, text[, size]). `fields` are on each page."""

    def drawn(x, y, text, size=10):
        return f"BT /F {size} Tf {x} {842 - y} Td <{text.encode('cp1252').hex()}> Tj ET"

    font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>>>>>"
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    widgets = " ".join(f"{3 + 2 * len(pages) + number} 0 R" for number in range(len(fields)))
    form = f"/AcroForm<</Fields[{widgets}]>>" if fields else ""
    objects = [f"<</Type/Catalog/Pages 2 0 R{form}>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for page in pages:
        content = "\n".join(line if isinstance(line, str) else drawn(*line) for line in page)
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources{font}/Annots[{widgets}]"
            f"/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(content)}>>\nstream\n{content}\nendstream",
        ]
    objects += [f"<</Type/Annot/Subtype/Widget/T(f{number}){field}>>" for number, field in enumerate(fields)]
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R{trailer}>>\n%%EOF\n".encode()


def mail(plain, html=None, **options):
    message = EmailMessage()
    message["From"], message["Subject"] = "amt@example.org", "Betreff"
    message.set_content(plain, **options)
    if html:
        message.add_alternative(html, subtype="html")
    return message.as_bytes()
