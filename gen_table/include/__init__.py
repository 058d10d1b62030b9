"""The generated parts of the public header."""
