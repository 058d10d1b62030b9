/* Keccak-f[1600] (FIPS 202), behind one interface. */
#ifndef NTRU_M4_KECCAK_H
#define NTRU_M4_KECCAK_H

typedef struct ntru_m4_keccak ntru_m4_keccak;

extern const ntru_m4_keccak ntru_m4_keccak_portable;
extern const ntru_m4_keccak ntru_m4_keccak_thumb;

#endif
