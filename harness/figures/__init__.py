"""Measuring, and the committed figures that a measurement is held to."""
