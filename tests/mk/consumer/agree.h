/* SPDX-License-Identifier: MIT */
/* Exchanges a key in set 0 or 1, which are of different families. Returns the name of the
 * implementation, or NULL if the secrets differ. */
const char *agree(unsigned index);
