"""The way to a physical board: its serial port and its flash. See docs/board.md."""
