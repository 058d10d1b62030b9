/* SPDX-License-Identifier: MIT */
/* Stands in for the functions that take a generator or a seed. pqm4 has no use for them, and would
 * count their size. */
