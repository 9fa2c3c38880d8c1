/*
 * Checks page_fast.c against what the Java made of the same input.  PageFastNativeIT writes the file of cases:
 *
 *   | kind | u32 length | raw bytes | u32 length | block |      lengths are big-endian
 *     S      sound: each gives the other
 *     D      damaged, and decodes to the raw bytes
 *     R      damaged, and refused for that length
 *
 * Each buffer has its exact size, so that the address sanitizer sees any access beyond it.
 */
#include "page_fast.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int cases;

static void expect(int holds, const char *what) {
    if (holds) return;
    printf("case %d: %s\n", cases, what);
    exit(1);
}

static char *read_bytes(FILE *file, int *length) {
    *length = 0;
    for (int i = 0; i < 4; i++) *length = *length << 8 | fgetc(file);
    char *bytes = malloc((size_t) *length);
    expect(fread(bytes, 1, (size_t) *length, file) == (size_t) *length, "the file is cut");
    return bytes;
}

static void expect_compressed(const char *raw, int length, int room, const char *block, int block_length) {
    char *target = malloc((size_t) room);
    int written = page_fast_compress(raw, target, length, room);
    expect(written == (room < block_length ? 0 : block_length), "another compressed length");
    expect(memcmp(target, block, (size_t) written) == 0, "other compressed bytes");
    free(target);
}

int main(int count, char **arguments) {
    FILE *file = count == 2 ? fopen(arguments[1], "rb") : NULL;
    expect(file != NULL, "no file of cases");
    for (int kind; (kind = fgetc(file)) != EOF; cases++) {
        int length, block_length;
        char *raw = read_bytes(file, &length), *block = read_bytes(file, &block_length), *target = malloc((size_t) length);
        if (kind == 'S') {
            expect_compressed(raw, length, PAGE_FAST_BOUND(length), block, block_length);
            expect_compressed(raw, length, block_length - cases / 4 % 2, block, block_length);
        }
        expect(page_fast_decompress(block, target, block_length, length) == (kind == 'R' ? -1 : length), "another verdict");
        expect(kind == 'R' || memcmp(target, raw, (size_t) length) == 0, "other restored bytes");
        free(raw), free(block), free(target);
    }
    printf("%d cases agree on the %s path\n", cases, page_fast_path());
    return 0;
}
