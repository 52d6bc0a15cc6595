"""What is known of a word without its sentence."""
