"""The order of work in a round of Keccak: the best that keccak_search has found."""

from gen_table.keccak_round import Plan, Row

PLAN = Plan(
    effects=((1, 0), (1, 1), (4, 1), (4, 0), (3, 1), (3, 0), (2, 1), (0, 0), (0, 1), (2, 0)),
    rows=(
        Row(1, 0, order="12304", summed="23"),
        Row(2, 0, order="04123", summed="123"),
        Row(0, 0, order="01423", summed="123"),
        Row(3, 0, order="23410", summed="123"),
        Row(4, 0, order="12340", summed="01234"),
        Row(1, 1, order="01234", summed="01234"),
        Row(3, 1, order="32410", summed="01234"),
        Row(4, 1, order="01234", summed="01234"),
        Row(0, 1, order="32104", summed="01234"),
        Row(2, 1, order="23401", summed="01234"),
    ),
)
