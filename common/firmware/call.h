/* SPDX-License-Identifier: MIT */
/* The host's request to run one operation. */
#ifndef FIRMWARE_CALL_H
#define FIRMWARE_CALL_H

#include "link.h"

/* Sends the result and returns NULL, or returns what was wrong with the request. */
const char *serve_call(frame request);

#endif
