from lesbar.tables.reading import Corpus


def open_corpus(source, **options):
    """Refuses a table without a text column at once."""
    corpus = Corpus.open(source, **options)
    assert corpus.text_column
    return corpus
