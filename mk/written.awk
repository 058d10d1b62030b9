# SPDX-License-Identifier: MIT
# Takes include/ntru_m4_sets.h, and then each params.h. Prints SET_IMPL for every implementation that
# the header declares, if its set's numbers are still those that gen_table checked and recorded.

FNR == 1 { is_header = NR == 1 }
{ sub(/\r$/, "") }

is_header && $1 == "/*" && $2 ~ /params\.h:$/ {
    file = substr($2, 1, length($2) - 1)
    for (i = 3; i < NF; i++) recorded[file] = recorded[file] " " $i
}
is_header && /^NTRU_M4_DECLARE_/ {
    split($0, parts, /[()]/)
    declared[file] = declared[file] " " parts[2]
}
!is_header && $1 == "#define" && $3 ~ /^[0-9]+($|[^0-9A-Za-z_])/ {
    found[FILENAME] = found[FILENAME] " " $2 "=" ($3 + 0)
}

END {
    for (file in recorded) if (found[file] == recorded[file]) print declared[file]
}
