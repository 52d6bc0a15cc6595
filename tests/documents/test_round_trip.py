import pytest

from lesbar.documents import read_file
from tests.documents.office import Generated, convert, needs_libreoffice

pytestmark = needs_libreoffice

DOCUMENTS = [Generated(seed) for seed in range(12)]


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    folder = tmp_path_factory.mktemp("generated")
    files = [folder / f"{seed}.fodt" for seed in range(len(DOCUMENTS))]
    for file, document in zip(files, DOCUMENTS, strict=True):
        file.write_text(document.xml, "utf-8")
    return files


@pytest.mark.parametrize("kind", ["docx", "odt", "pdf", "html"])
def test_every_visible_word_comes_back_once_and_in_order(sources, kind):
    for document, file in zip(DOCUMENTS, convert(sources, kind, sources[0].parent), strict=True):
        text = read_file(file).text
        assert text.split() == document.words, file.name
        lines = [" ".join(line.split()) for line in text.split("\n")]  # a PDF may part two cells by a mere space
        assert set(lines).issuperset(" ".join(row.split()) for row in document.rows), file.name
        assert kind == "pdf" or [line for line in text.split("\n") if "\t" in line] == document.rows, file.name
