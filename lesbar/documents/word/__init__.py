"""Word files are read as XML, so that each character keeps its place and comments can be written back to it."""
