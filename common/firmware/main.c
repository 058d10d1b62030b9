/* SPDX-License-Identifier: MIT */
/* The main loop of every image. It answers the host, and never speaks first: a flasher may reset
 * the chip twice, and nobody may be listening yet. */
#include "call.h"
#include "common/hal/hal.h"
#include "image.h"
#include "kem.h"
#include "print.h"

#define PROTOCOL "ntru-m4/1"

/* The scripts overwrite the dashes in the copy that they flash, and so know it from any other. */
static const char stamp[] = "stamp:----------------";

static void send_identity(void) {
    link_begin(FRAME_IDENTITY);
    print_in_frame(PROTOCOL " %s %s %s %llu %s\n", scheme_name, implementation_name, image_name,
                   (decimal)hal_clock_hz(), stamp);
    for (const operation *const *entry = operations; *entry; entry++) {
        const operation *op = *entry;
        print_in_frame("%s", op->name);
        for (size_t i = 0; i < op->outputs + op->inputs; i++)
            print_in_frame(" %s:%s:%llu", i < op->outputs ? "out" : "in", op->arguments[i]->name,
                           (decimal)op->arguments[i]->size);
        print_in_frame("\n");
    }
    link_end();
}

static void print_report(void) {
    print("%s/%s %s, at %llu Hz\n", scheme_name, implementation_name, image_name,
          (decimal)hal_clock_hz());
    print("%s\n", image_report() ? "DONE" : "FAILED");
}

/* Returns NULL, or an error for the host. */
static const char *serve(frame request) {
    switch (request.kind) {
    case FRAME_HELLO:
        send_identity();
        return NULL;
    case FRAME_CALL:
        return serve_call(request);
    case FRAME_REPORT_KEY:
        print_report();
        return NULL;
    case FRAME_DAMAGED:
        return "the frame was damaged";
    case FRAME_TOO_LONG:
        return "the frame is too long";
    default:
        return "no such request";
    }
}

int main(void) {
    hal_setup();
    for (;;) {
        const char *error = serve(link_receive());
        if (error) {
            link_begin(FRAME_ERROR);
            print_in_frame("%s", error);
            link_end();
        }
    }
}
