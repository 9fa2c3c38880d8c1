/*
 * pglz with the bytes of PostgreSQL's own, in portable C.  It keeps its history in static variables, as that does.
 *
 * PostgreSQL's compressor walks a bucket's positions, newest first, until the best match reaches a bar that sinks with
 * each one visited.  This one picks the same match while looking at few of them:
 *
 *  - Every position enters the history, matched or not.  So a stretch of them can be linked ahead, in one tight loop.
 *  - A better match must also agree on the four bytes that end just past the best one so far.  Their bucket is mostly
 *    short or empty, so the search goes on there.
 *  - Whether the walk would have come as far as a candidate follows from the candidate's rank in its bucket.
 */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifndef _PG_LZCOMPRESS_H_
typedef struct PGLZ_Strategy {
    int32_t min_input_size, max_input_size, min_comp_rate, first_success_by, match_size_good, match_size_drop;
} PGLZ_Strategy;
#endif

enum {
    MAX_DISTANCE = 4094,
    MAX_MATCH = 273,
    MAX_SHORT_MATCH = 17,
    MAX_BUCKETS = 8192,
    /* What a search looks at beyond its position: the longest match, and the bytes that hash its end. */
    LOOKAHEAD = MAX_MATCH + 4,
    /* Linked at a time.  The first stretch is as long as the usual strategy waits for a match. */
    STRETCH = 1024,
    /* Holds the links from the farthest candidate to the end of a stretch. */
    RING = 8192,
    /* With a steeper drop the bar can sink below four bytes, and the short cuts no longer hold. */
    STEEPEST_DROP = 20
};

static const PGLZ_Strategy usual_strategy = {32, INT32_MAX, 25, 1024, 128, 10};
static const PGLZ_Strategy eager_strategy = {0, INT32_MAX, 0, INT32_MAX, 128, 6};
const PGLZ_Strategy *const PGLZ_strategy_default = &usual_strategy;
const PGLZ_Strategy *const PGLZ_strategy_always = &eager_strategy;

/*
 * An entry is a count of positions in a bucket, above the low 16 bits of the newest.  A head that is 65,536 bytes old
 * seems near again, but then leads into another bucket, where no four bytes match.
 */
static uint32_t heads[MAX_BUCKETS];
static uint32_t links[RING];

/* By the best length so far: how many candidates the walk visits at most.  It is kept for the last strategy. */
static uint16_t max_visits[MAX_MATCH + 1];
static int visits_good, visits_drop;

struct match {
    int length, distance;
};

/* Compilers make one load of these. */
static inline uint32_t load32(const char *at) {
    uint32_t word;
    memcpy(&word, at, sizeof word);
    return word;
}

static inline uint64_t load64_little(const char *at) {
    const unsigned char *b = (const unsigned char *) at;
    return (uint64_t) b[0] | (uint64_t) b[1] << 8 | (uint64_t) b[2] << 16 | (uint64_t) b[3] << 24 |
           (uint64_t) b[4] << 32 | (uint64_t) b[5] << 40 | (uint64_t) b[6] << 48 | (uint64_t) b[7] << 56;
}

/* Counts the zero bytes below the lowest set bit: a 1 for each, summed by a multiplication. */
static inline int equal_low_bytes(uint64_t difference) {
    const uint64_t ones = UINT64_C(0x0101010101010101);
    return (int) (((((difference - 1) & ~difference) >> 7 & ones) * ones) >> 56);
}

static inline int clamp(int value, int least, int most) { return value < least ? least : value > most ? most : value; }

static void count_visits(int good, int drop) {
    int visits = 1;
    if (good == visits_good && drop == visits_drop) return;
    for (int best = MAX_MATCH, bar = good; best >= 0; best--) {
        for (; best < bar && visits <= MAX_DISTANCE; visits++) bar -= bar * drop / 100;
        max_visits[best] = (uint16_t) visits;
    }
    visits_good = good;
    visits_drop = drop;
}

/* Plain char, since the buckets depend on its sign in PostgreSQL too. */
static inline int bucket_of(const char *at, int32_t left, int mask) {
    return (left < 4 ? at[0] : at[0] * 64 ^ at[1] * 16 ^ at[2] * 4 ^ at[3]) & mask;
}

static inline void enter(int bucket, int32_t at) {
    uint32_t previous = heads[bucket];
    links[at & (RING - 1)] = previous;
    heads[bucket] = (previous | 0xFFFF) + 1 + (uint16_t) at;
}

static void link_positions(const char *source, int32_t length, int32_t from, int32_t to, int mask) {
    int32_t at = from, hashed = to < length - 3 ? to : length - 3;
    if (at < hashed) {
        int last = source[at + 2], first_pair = source[at] * 4 ^ source[at + 1], middle_pair = source[at + 1] * 4 ^ last;
        for (; at < hashed; at++) {
            int next = source[at + 3], last_pair = last * 4 ^ next;
            enter((first_pair * 16 ^ last_pair) & mask, at);
            first_pair = middle_pair;
            middle_pair = last_pair;
            last = next;
        }
    }
    for (; at < to; at++) enter(bucket_of(source + at, length - at, mask), at);
}

/* How far back the position before this one lies in its bucket: 1 to 65,536. */
static inline int32_t step_back(int32_t at) { return 1 + (uint16_t) ((uint32_t) at - 1 - links[at & (RING - 1)]); }

static inline uint16_t rank_of(int32_t at) { return (uint16_t) (links[at & (RING - 1)] >> 16); }

static inline int agreement(const char *earlier, const char *later, int known, int limit) {
    int length = known;
    for (; length + 8 <= limit; length += 8) {
        uint64_t difference = load64_little(earlier + length) ^ load64_little(later + length);
        if (difference) return length + equal_low_bytes(difference);
    }
    while (length < limit && earlier[length] == later[length]) length++;
    return length;
}

/* PostgreSQL's walk as it is, for the last three positions and for strategies with a steep drop. */
static struct match walk(const char *source, int32_t length, int32_t at, int mask, int good, int drop) {
    struct match best = {0, 0};
    int limit = clamp(length - at, 0, MAX_MATCH), bucket = bucket_of(source + at, length - at, mask);
    for (int32_t c = at - step_back(at); at - c <= MAX_DISTANCE; c -= step_back(c)) {
        int found = agreement(source + c, source + at, 0, limit);
        if (bucket_of(source + c, length - c, mask) != bucket) break;
        if (found > best.length) best = (struct match) {found, at - c};
        if (best.length >= good) break;
        good -= good * drop / 100;
    }
    return best;
}

/* Improves on the nearest candidate whose four bytes agree. */
static inline struct match longest(const char *source, int32_t length, int32_t at, int32_t nearest) {
    int limit = length - at < MAX_MATCH ? length - at : MAX_MATCH;
    int32_t winner = nearest, oldest = at > MAX_DISTANCE ? at - MAX_DISTANCE : 0;
    int best = agreement(source + nearest, source + at, 4, limit);
    uint32_t word = load32(source + at);
    for (bool improved = true; improved && best < limit;) {
        int shift = best - 3;
        uint32_t tail = load32(source + at + shift);
        improved = false;
        for (int32_t c = at - step_back(at + shift); c >= oldest; c -= step_back(c + shift)) {
            if (((load32(source + c + shift) ^ tail) | (load32(source + c) ^ word)) == 0) {
                int found;
                if ((uint16_t) (rank_of(at) - rank_of(c)) > max_visits[best]) break;
                found = agreement(source + c, source + at, 4, limit);
                if (found > best) {
                    best = found;
                    winner = c;
                    improved = true;
                    break;
                }
            }
        }
    }
    return (struct match) {best, at - winner};
}

/* Within a bucket three equal bytes imply a fourth, so a match has four.  Returns where it starts, or `stop`. */
static inline int32_t next_match(const char *source, int32_t length, int32_t at, int32_t stop, struct match *match) {
    for (; at < stop; at++) {
        uint32_t word = load32(source + at);
        for (int32_t c = at - step_back(at); at - c <= MAX_DISTANCE; c -= step_back(c)) {
            if (load32(source + c) == word) {
                *match = longest(source, length, at, c);
                return at;
            }
        }
    }
    return at;
}

/* Groups of a control byte and up to eight items.  `items` is 8 where the next item must open one. */
struct writer {
    unsigned char *out, *control;
    int items;
};

static inline int64_t literal_bytes(const struct writer *w, int32_t count) {
    return (int64_t) count + (count + w->items - 1) / 8;
}

/* With room, whole words may be copied past the last literal. */
static inline void put_literals(struct writer *w, const char *from, int32_t count, bool has_room) {
    for (;;) {
        int taken = count < 8 - w->items ? count : 8 - w->items;
        if (has_room) memcpy(w->out, from, 8);
        else memcpy(w->out, from, (size_t) taken);
        w->out += taken;
        w->items += taken;
        from += taken;
        count -= taken;
        if (count == 0) return;
        *(w->control = w->out++) = 0;
        w->items = 0;
    }
}

static inline void put_match(struct writer *w, struct match match) {
    int is_long = match.length > MAX_SHORT_MATCH;
    if (w->items == 8) {
        *(w->control = w->out++) = 0;
        w->items = 0;
    }
    *w->control |= (unsigned char) (1 << w->items++);
    w->out[0] = (unsigned char) (match.distance >> 8 << 4 | (is_long ? 15 : match.length - 3));
    w->out[1] = (unsigned char) match.distance;
    w->out[2] = (unsigned char) (match.length - 18);
    w->out += 2 + is_long;
}

int32_t pglz_compress(const char *source, int32_t slen, char *dest, const PGLZ_Strategy *strategy) {
    unsigned char *start = (unsigned char *) dest;
    struct writer w = {start, start, 8};
    int32_t at = 0, anchor = 0, linked = 0, most, quick_end;
    int good, drop, kept_percent, buckets = 512;

    if (strategy == NULL) strategy = PGLZ_strategy_default;
    if (strategy->match_size_good <= 0 || slen < strategy->min_input_size || slen > strategy->max_input_size) return -1;
    good = clamp(strategy->match_size_good, MAX_SHORT_MATCH, MAX_MATCH);
    drop = clamp(strategy->match_size_drop, 0, 100);
    kept_percent = 100 - clamp(strategy->min_comp_rate, 0, 99);
    most = slen > INT32_MAX / 100 ? slen / 100 * kept_percent : slen * kept_percent / 100;
    quick_end = drop <= STEEPEST_DROP ? slen - 3 : 0;
    count_visits(good, drop);
    while (buckets < MAX_BUCKETS && buckets / 4 <= slen) buckets *= 2;
    /* An empty head lies just out of reach before the first byte: 0xE0E0 is 7,968 bytes before it. */
    memset(heads, 0xE0, sizeof heads[0] * (size_t) buckets);

    while (at < slen) {
        struct match match = {0, 0};
        int32_t stop;
        if (linked < slen && linked - at <= LOOKAHEAD) {
            int32_t to = slen - at > STRETCH + LOOKAHEAD ? at + STRETCH + LOOKAHEAD : slen;
            link_positions(source, slen, linked, to, buckets - 1);
            linked = to;
        }
        stop = linked < slen && linked - LOOKAHEAD < quick_end ? linked - LOOKAHEAD : quick_end;
        if (at < stop) {
            at = next_match(source, slen, at, stop, &match);
        } else {
            match = walk(source, slen, at, buckets - 1, good, drop);
            at += match.length < 3;
        }
        if (w.out - start + literal_bytes(&w, at - anchor) >= most) return -1;
        if (anchor == 0 && literal_bytes(&w, at) >= strategy->first_success_by) return -1;
        if (match.length >= 3) {
            put_literals(&w, source + anchor, at - anchor, slen - at >= 8 && w.out - start + literal_bytes(&w, at - anchor) <= slen - 4);
            put_match(&w, match);
            anchor = at += match.length;
        }
    }
    if (w.out - start + literal_bytes(&w, slen - anchor) >= most) return -1;
    put_literals(&w, source + anchor, slen - anchor, false);
    return (int32_t) (w.out - start);
}

/* By a control byte under a set ninth bit: its trailing zeros, which are the literals before the next reference. */
#define ZEROS_2(n) n, 0
#define ZEROS_4(n) ZEROS_2(n), ZEROS_2(1)
#define ZEROS_16(n) ZEROS_4(n), ZEROS_4(2), ZEROS_4(3), ZEROS_4(2)
#define ZEROS_64(n) ZEROS_16(n), ZEROS_16(4), ZEROS_16(5), ZEROS_16(4)
static const unsigned char leading_literals[256] = {ZEROS_64(8), ZEROS_64(6), ZEROS_64(7), ZEROS_64(6)};

enum {
    GROUP_DONE = 1,
    /* A group of eight long references, and the word read after it. */
    GROUP_INPUT = 1 + 8 * 3 + 8,
    /* What a group may write after its last long reference: short ones, and the overshoot. */
    GROUP_OUTPUT = 8 * MAX_SHORT_MATCH + 48
};

static inline void copy8(unsigned char *to, const unsigned char *from) {
    uint64_t word;
    memcpy(&word, from, sizeof word);
    memcpy(to, &word, sizeof word);
}

/* Repeats earlier output as a forward byte loop would, and may write 32 bytes more. */
static inline void repeat(unsigned char *to, int distance, int length) {
    const unsigned char *from = to - distance, *end = to + length;
    if (distance >= 16) {
        memcpy(to, from, 16);
        for (to += 16, from += 16; to < end; to += 32, from += 32) {
            memcpy(to, from, 16);
            memcpy(to + 16, from + 16, 16);
        }
    } else if (distance >= 8) {
        do {
            copy8(to, from);
            copy8(to + 8, from + 8);
        } while (from += 16, (to += 16) < end);
    } else if (distance == 1) {
        unsigned char byte = *from;
        do memset(to, byte, 32); while ((to += 32) < end);
    } else {
        /* Once the first word is there, it fits again at each whole multiple of the distance. */
        int stride = 8 / distance * distance;
        uint64_t pattern;
        for (int i = 0; i < 8; i++) to[i] = from[i];
        memcpy(&pattern, to, sizeof pattern);
        while ((to += stride) < end) memcpy(to, &pattern, sizeof pattern);
    }
}

int32_t pglz_decompress(const char *source, int32_t slen, char *dest, int32_t rawsize, bool check_complete) {
    const unsigned char *in = (const unsigned char *) source, *in_end = in + slen;
    unsigned char *start = (unsigned char *) dest, *out = start, *out_end = start + rawsize;
    unsigned control = GROUP_DONE;

    /* A run of literals is one word copy, so there is no branch for each control bit. */
    while (in_end - in >= GROUP_INPUT && out_end - out >= GROUP_OUTPUT) {
        for (control = *in++ | 0x100;; control >>= 1) {
            int literals = leading_literals[control & 0xFF], length, distance;
            copy8(out, in);
            in += literals;
            out += literals;
            if ((control >>= literals) == GROUP_DONE) break;
            length = (in[0] & 15) + 3;
            distance = (in[0] & 0xF0) << 4 | in[1];
            if ((size_t) distance - 1 >= (size_t) (out - start)) return -1;
            if (length > MAX_SHORT_MATCH) {
                length += in[2];
                if (out_end - out - length < GROUP_OUTPUT) goto carefully;
                in++;
            }
            repeat(out, distance, length);
            in += 2;
            out += length;
        }
    }

carefully:
    while (in < in_end && out < out_end) {
        if (control == GROUP_DONE) {
            control = *in++ | 0x100;
            continue;
        }
        if (control & 1) {
            int length = (in[0] & 15) + 3, size = length > MAX_SHORT_MATCH ? 3 : 2, distance;
            if (in_end - in < size) return -1;
            distance = (in[0] & 0xF0) << 4 | in[1];
            if (distance == 0 || distance > out - start) return -1;
            length += size == 3 ? in[2] : 0;
            in += size;
            if (out_end - out - length >= 32) {
                repeat(out, distance, length);
                out += length;
            } else {
                /* A last reference is cut to fit, which is no error.  Each copy doubles what the next may take. */
                if (length > out_end - out) length = (int) (out_end - out);
                for (; distance < length; out += distance, length -= distance, distance *= 2) memcpy(out, out - distance, (size_t) distance);
                memcpy(out, out - distance, (size_t) length);
                out += length;
            }
        } else if (in_end - in >= 8 && out_end - out >= 8) {
            /* A short value is decoded here alone, so its literals go by the word too. */
            int literals = leading_literals[control & 0xFF];
            copy8(out, in);
            in += literals;
            out += literals;
            control >>= literals - 1;
        } else {
            *out++ = *in++;
        }
        control >>= 1;
    }
    return check_complete && (in != in_end || out != out_end) ? -1 : (int32_t) (out - start);
}
