"""The plain-language editor's tool: rules, advice, the page and the local server."""
