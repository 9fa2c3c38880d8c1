/* Holds pglz_tuned.c against PostgreSQL's own pglz: ROUNDS seeded inputs, made up or cut from FILE.  Exit status 1 is a difference. */
#include <stdio.h>
#include <stdlib.h>

#define pglz_compress tuned_compress
#define pglz_decompress tuned_decompress
#define PGLZ_strategy_default tuned_default
#define PGLZ_strategy_always tuned_always
#include "../../main/c/pglz/pglz_tuned.c"
#undef pglz_compress
#undef pglz_decompress

int32_t pglz_compress(const char *, int32_t, char *, const PGLZ_Strategy *);
int32_t pglz_decompress(const char *, int32_t, char *, int32_t, bool);

static char pages[8 << 20];
static int page_bytes, round_number;

static int below(int bound) { return bound > 0 ? (int) (random() % bound) : 0; }

static void require(bool sound, const char *what) {
    if (!sound) {
        printf("round %d: %s\n", round_number, what);
        exit(1);
    }
}

/* Each buffer is allocated at its exact size, so that the sanitizer sees a byte too many. */
static char *input(int length) {
    char *bytes = malloc((size_t) length);
    int alphabet = 1 << below(9), longest = 2 << below(10);
    if (below(3) == 0 && length < page_bytes) return memcpy(bytes, pages + below(page_bytes - length), (size_t) length);
    for (int at = 0; at < length;) {
        int distance = at == 0 || below(2) ? 0 : 1 + below(at < 1 << 13 ? at : 1 << below(14));
        for (int end = at + 1 + below(below(3000) ? longest : 70000); at < end && at < length; at++) {
            bytes[at] = distance ? bytes[at - distance] : (char) (below(alphabet) * 37);
        }
    }
    return bytes;
}

static void decode_alike(const char *stream, int length, int room, bool complete) {
    /* PostgreSQL's decoder reads two bytes of a cut reference before it notices the end. */
    char *exact = memcpy(malloc((size_t) length), stream, (size_t) length);
    char *padded = memcpy(calloc((size_t) length + 2, 1), stream, (size_t) length);
    char *ours = malloc((size_t) room), *theirs = malloc((size_t) room);
    int result = pglz_decompress(padded, length, theirs, room, complete);
    require(tuned_decompress(exact, length, ours, room, complete) == result, "the decoders' results differ");
    require(result <= 0 || memcmp(ours, theirs, (size_t) result) == 0, "the decoders' bytes differ");
    free(exact), free(padded), free(ours), free(theirs);
}

int main(int count, char **arguments) {
    FILE *file = count == 3 ? fopen(arguments[2], "rb") : NULL;
    int rounds = file ? atoi(arguments[1]) : 0, compressed = 0;
    require(file != NULL, "usage: ROUNDS FILE");
    page_bytes = (int) fread(pages, 1, sizeof pages, file);
    for (; round_number < rounds; round_number++) {
        int length = round_number < 4500 ? round_number : below(round_number % 500 ? 1 << below(18) : 5 << 20);
        PGLZ_Strategy odd = {below(40), INT32_MAX, below(110) - 5, below(3000), below(300), below(110) - 5};
        const PGLZ_Strategy *strategies[] = {NULL, tuned_always, &odd};
        char *source = input(length), *ours = malloc((size_t) length + 4), *theirs = malloc((size_t) length + 4);
        for (int s = 0; s < (length < 200000 ? 3 : 2); s++) {
            int size = pglz_compress(source, length, theirs, strategies[s]);
            require(tuned_compress(source, length, ours, strategies[s]) == size, "the lengths differ");
            if (size < 0) continue;
            compressed++;
            require(memcmp(ours, theirs, (size_t) size) == 0, "the streams differ");
            decode_alike(ours, size, length, true);
            decode_alike(ours, below(size + 1), below(length + 9), false);
            for (int flips = 1 + below(3); flips > 0; flips--) ours[below(below(2) ? size : size < 30 ? size : 30)] ^= (char) (1 << below(8));
            decode_alike(ours, size, below(2) ? length : below(length + 300), below(2));
        }
        free(source), free(ours), free(theirs);
    }
    printf("%d streams agree\n", compressed);
    return 0;
}
