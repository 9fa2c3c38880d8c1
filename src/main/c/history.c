/* pglz's history loop, with entering and searching apart: the native twin of PglzHistory. */
#include <stdint.h>
#include <string.h>

enum { MAX_BLOCK = 8192, MAX_DISTANCE = 4094, MAX_LENGTH = 273, GOOD_LENGTH = 128, GOOD_DROP = 10, MAX_BITS = 16 };

/* Heads and links hold a position plus one, so 0 ends a chain. */
struct history {
    int32_t length;
    uint32_t generation;
    uint16_t links[MAX_BLOCK];
    uint16_t heads[1 << MAX_BITS];
    uint32_t stamps[1 << MAX_BITS];
};

int32_t history_size(void) { return sizeof(struct history); }

static inline void enter(struct history *h, int bucket, int at, int stamped) {
    uint16_t previous = h->heads[bucket];
    if (stamped) {
        previous = h->stamps[bucket] == h->generation ? previous : 0;
        h->stamps[bucket] = h->generation;
    }
    h->links[at] = previous;
    h->heads[bucket] = (uint16_t) (at + 1);
}

void history_insert(struct history *restrict h, const int8_t *restrict s, int32_t length, int32_t bits, int32_t stamped) {
    int mask = (1 << bits) - 1;
    int at = 0;
    h->length = length;
    if (!stamped || ++h->generation == 0) {
        memset(h->heads, 0, sizeof(uint16_t) << bits);
    }
    for (; at + 4 <= length; at++) {
        enter(h, (s[at] * 64 ^ s[at + 1] * 16 ^ s[at + 2] * 4 ^ s[at + 3]) & mask, at, stamped);
    }
    for (; at < length; at++) {
        enter(h, s[at] & mask, at, stamped);
    }
}

/* Parses greedily. Returns a digest of the matches above the size of their pglz stream, as MatchTally does. */
int64_t history_match(const struct history *h, const int8_t *s) {
    uint32_t digest = 0;
    int items = 0;
    int bytes = 0;
    for (int at = 0; at < h->length; items++) {
        int limit = h->length - at < MAX_LENGTH ? h->length - at : MAX_LENGTH;
        int best = 0;
        int distance = 0;
        int good = GOOD_LENGTH;
        for (int c = h->links[at] - 1; c >= 0 && at - c <= MAX_DISTANCE; c = h->links[c] - 1) {
            int length = 0;
            if (best >= 16 && memcmp(s + c, s + at, best) == 0) {
                length = best;
            }
            if (best < 16 || length > 0) {
                while (length < limit && s[c + length] == s[at + length]) {
                    length++;
                }
            }
            if (length > best) {
                best = length;
                distance = at - c;
            }
            if (best >= good) {
                break;
            }
            good -= good * GOOD_DROP / 100;
        }
        if (best >= 3) {
            digest = digest * 31 + (((uint32_t) at << 19) ^ (distance << 9) ^ best);
            bytes += best > 17 ? 3 : 2;
            at += best;
        } else {
            bytes++;
            at++;
        }
    }
    return (int64_t) ((uint64_t) digest << 32 | (uint32_t) (bytes + (items + 7) / 8));
}
