# SPDX-License-Identifier: MIT
"""The order of work in a round of Keccak: the best that keccak_search has found."""

from gen_table.hash.keccak_round import Plan, Row

PLAN = Plan(
    effects=((3, 0), (1, 1), (2, 1), (0, 1), (3, 1), (4, 0), (0, 0), (2, 0), (4, 1), (1, 0)),
    rows=(
        Row(0, 0, order="01423", summed="12"),
        Row(3, 0, order="43021", summed="012"),
        Row(2, 0, order="41032", summed="012"),
        Row(4, 0, order="14023", summed="0123"),
        Row(0, 1, order="23410", summed="014"),
        Row(3, 1, order="02143", summed="01234"),
        Row(1, 1, order="01423", summed="01234"),
        Row(2, 1, order="40312", summed="01234"),
        Row(4, 1, order="13204", summed="01234"),
        Row(1, 0, order="02143", summed="1234"),
    ),
)
