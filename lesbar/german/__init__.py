"""What is true of German, as selectors on the token table. Features, explanations and findings all come from these."""
