"""Word files."""

from lesbar.documents.blocks import Part
from lesbar.documents.word.package import Package
from lesbar.documents.word.reading import Reader


def read(data: bytes, name: str) -> list[Part]:
    return Reader(Package(data, name)).parts()
