/* Exchanges a key. Returns the name of the implementation, or NULL if the secrets differ. */
const char *agree(void);
