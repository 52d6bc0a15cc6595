"""Opens, decodes and replaces files, whatever they hold."""
