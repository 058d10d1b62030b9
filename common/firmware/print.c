/* SPDX-License-Identifier: MIT */
#include "print.h"

#include <stdarg.h>

#include "common/hal/hal.h"
#include "link.h"

typedef void sink(char c);

static void put_decimal(sink *put, decimal value) {
    char digits[20];
    size_t count = 0;
    do {
        digits[count++] = (char)('0' + value % 10);
        value /= 10;
    } while (value);
    while (count)
        put(digits[--count]);
}

static void put_formatted(sink *put, const char *format, va_list values) {
    while (*format) {
        if (format[0] != '%') {
            put(*format++);
        } else if (format[1] == 's') {
            for (const char *text = va_arg(values, const char *); *text; text++)
                put(*text);
            format += sizeof "%s" - 1;
        } else {
            put_decimal(put, va_arg(values, decimal));
            format += sizeof "%llu" - 1;
        }
    }
}

static void to_terminal(char c) {
    if (c == '\n')
        hal_write((const uint8_t *)"\r", 1);
    hal_write((const uint8_t *)&c, 1);
}

static void to_frame(char c) {
    link_put((const uint8_t *)&c, 1);
}

void print(const char *format, ...) {
    va_list values;
    va_start(values, format);
    put_formatted(to_terminal, format, values);
    va_end(values);
}

void print_in_frame(const char *format, ...) {
    va_list values;
    va_start(values, format);
    put_formatted(to_frame, format, values);
    va_end(values);
}
