"""The committed results, the published figures, and the documents made of both."""
