/*
 * page-fast in C11.  Each 8-byte word of a page is XORed with a reference, which is 8 earlier bytes.  What is left, the
 * residue, is stored as a mask of its bytes that are not zero, and those kept bytes.
 *
 *   block     | 0010 0 mmm | ...
 *     m = 0     the input as it is
 *     m = 1     u16 length, one piece
 *     m = 2     for each piece: | u16 length | u16 coded length | the piece, or its bytes where both are equal |
 *
 *   searched  | 0            | u16 kept  | u16 * | front | kept bytes                      |*| masks and jumps |
 *   folded    | 1            | u16 kept  | u16 * | front | their low 7 bits | sparse tops  |*| masks and jumps |
 *   strided   | 1 + stride/8 | u16 start | u16 * | front | kept bytes                      |*| sparse masks |
 *
 *   front            the first 16 + length % 8 bytes as they are; the words follow
 *   sparse           | a bit for each byte | the bytes that are not zero |
 *   masks and jumps  | a bit for each word: explicit | a bit for each word: marked | listed masks | 13-bit jumps |
 *                    an explicit word lists its mask, and a jump if it is marked; another has mask FF if marked, else 00
 *
 * "u16 *" is the offset of |*|, and numbers are little-endian.  Line pointers are first replaced by their errors.  In a
 * searched piece the reference starts one word back, and moves on with the words unless it jumps.  In a strided piece it
 * lies one word back, and from word "start" on one stride back; the masks are XORed with those of a few items before.
 *
 * Every choice of the encoder is that of the Java package pagedyno.codec.columnar.fast, which gives the reasons.
 */
#include "page_fast.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "page-fast needs a little-endian processor"
#endif

enum {
    PAGE = 8192, PAGE_HEADER = 24, LOWER_AT = 12, UPPER_AT = 14, SPECIAL_AT = 16, VERSION_AT = 18,
    SIZE_AND_VERSION = PAGE | 4, GIST_PAGE_ID = 0xFF81,

    MARK = 0x20, STORED = 0, WHOLE = 1, PIECES = 2,
    SEARCHED = 0, FOLDED = 1, PIECE_HEADER = 5, JUMP_BITS = 13, POSITION = 0x1FFF,

    SHORTEST_PIECE = 32, MOST_LOWER = 2048, LEAST_STRIDED_ITEMS = 16, LONGEST_STRIDE = 256, PROBED_WORDS = 96,
    CHEAP_ITEM_BYTES = 6, FEW_ITEMS = 128, PROSE_PERCENT = 40, LEAST_FOLDED = 2000, HASH_BITS = 12, SCORE_SHIFT = 17,

    /* Where the first word lies in Work.page, and the first mask in Work.masks, after zeros. */
    WORDS = 24, MASKS = LONGEST_STRIDE
};

#define ONES UINT64_C(0x0101010101010101)
#define TOPS UINT64_C(0x8080808080808080)

/* Each part has room for what the loops read and write past its end, also on damaged input. */
typedef struct {
    uint8_t page[WORDS + PAGE + 40];
    uint8_t residues[PAGE + 320];
    uint8_t masks[MASKS + 1024 + 64];
    uint8_t sparse_bits[128 + 64];
    uint16_t jumps[1024 + 64];
    uint8_t piece[11400];
} Work;

/* By mask: a byte of ones for each of its bits, and 13 ones in a lane of 16 for each of four bits. */
#define BYTE_OF(m, i) ((uint64_t) ((m) >> (i) & 1) * 0xFF << 8 * (i))
#define BYTES_1(m) (BYTE_OF(m, 0) | BYTE_OF(m, 1) | BYTE_OF(m, 2) | BYTE_OF(m, 3) | BYTE_OF(m, 4) | BYTE_OF(m, 5) | BYTE_OF(m, 6) | BYTE_OF(m, 7))
#define LANE_OF(m, i) ((uint64_t) ((m) >> (i) & 1) * POSITION << 16 * (i))
#define LANES_1(m) (LANE_OF(m, 0) | LANE_OF(m, 1) | LANE_OF(m, 2) | LANE_OF(m, 3))
#define TIMES_4(f, m) f(m), f((m) + 1), f((m) + 2), f((m) + 3)
#define TIMES_16(f, m) TIMES_4(f, m), TIMES_4(f, (m) + 4), TIMES_4(f, (m) + 8), TIMES_4(f, (m) + 12)
#define TIMES_64(f, m) TIMES_16(f, m), TIMES_16(f, (m) + 16), TIMES_16(f, (m) + 32), TIMES_16(f, (m) + 48)
#define TIMES_256(f) TIMES_64(f, 0), TIMES_64(f, 64), TIMES_64(f, 128), TIMES_64(f, 192)
static const uint64_t BYTES[256] = {TIMES_256(BYTES_1)};
static const uint64_t LANES[16] = {TIMES_16(LANES_1, 0)};

/* Without pext and pdep, a byte moves by the count of zeros below it in the mask: in steps of 1, 2 and 4, by that count's bits. */
#define STEP_OF(m, k) (((~BYTES_1(m) & ONES) * ONES << 8 >> (k) & ONES) * 0xFF)
#define STEPS_1(m) {BYTES_1(m), STEP_OF(m, 0), STEP_OF(m, 1), STEP_OF(m, 2)}
#define COUNT_1(m) (uint8_t) ((BYTES_1(m) & ONES) * ONES >> 56)
#define PAIRS_1(m) (((m) & 1) * 3 | ((m) & 2) * 6 | ((m) & 4) * 12 | ((m) & 8) * 24)
static const uint64_t STEPS[256][4] = {TIMES_256(STEPS_1)};
static const uint8_t COUNTS[256] = {TIMES_256(COUNT_1)};
static const uint8_t PAIRS[16] = {TIMES_16(PAIRS_1, 0)};

static inline uint64_t get64(const void *at) { uint64_t value; memcpy(&value, at, 8); return value; }
static inline uint32_t get32(const void *at) { uint32_t value; memcpy(&value, at, 4); return value; }
static inline int get16(const void *at) { uint16_t value; memcpy(&value, at, 2); return value; }
static inline void put64(void *at, uint64_t value) { memcpy(at, &value, 8); }
static inline void put32(void *at, uint32_t value) { memcpy(at, &value, 4); }
static inline void put16(void *at, uint32_t value) { uint16_t low = (uint16_t) value; memcpy(at, &low, 2); }
static inline int larger(int a, int b) { return a > b ? a : b; }
static inline int smaller(int a, int b) { return a < b ? a : b; }

/* The bytes that hold a bit for each of some things. */
static inline int groups(int count) { return (int) (((unsigned) count + 7) >> 3); }

/* ---- The operations that have a faster form.  All else is written once, and compiled for each path. ---- */

typedef struct {
    int (*count)(uint64_t bits);
    int (*count_mask)(unsigned mask);
    uint64_t (*pack)(uint64_t word, unsigned mask);         /* the bytes that a mask names, moved together */
    uint64_t (*spread)(uint64_t bytes, unsigned mask);      /* the reverse */
    uint64_t (*pack_jumps)(uint64_t lanes, unsigned four);  /* the same two for 13 bits of four lanes */
    uint64_t (*spread_jumps)(uint64_t bits, unsigned four);
    uint64_t (*pack_sevens)(uint64_t word);                 /* and for the low 7 bits of each byte */
    uint64_t (*spread_sevens)(uint64_t bits);
    uint32_t (*even_bits)(uint32_t bits);
    uint32_t (*differing)(const void *at, uint8_t from);    /* a bit for each of 32 bytes */
    uint32_t (*tops)(const uint8_t *at);
    int (*letters)(const uint8_t *at);
    int (*equal_of_16)(const uint8_t *a, const uint8_t *b);
    void (*xor_32)(const uint8_t *a, const uint8_t *b, uint8_t *to);

    /* The loops of keep() and restore() for groups of eight words, where a processor does a group at once; else NULL. */
    uint8_t *(*keep_groups)(const uint8_t *words, const uint8_t *masks, int count, uint8_t *out);
    const uint8_t *(*restore_groups)(const uint8_t *in, const uint8_t *masks, uint8_t *words, int count, int distance);
} Path;

static inline int plain_count(uint64_t bits) {
    bits -= bits >> 1 & ONES * 0x55;
    bits = (bits & ONES * 0x33) + (bits >> 2 & ONES * 0x33);
    return (int) (((bits + (bits >> 4)) & ONES * 0x0F) * ONES >> 56);
}

static inline int plain_count_mask(unsigned mask) { return COUNTS[mask]; }

/* Move the bits that lie at these places down, and the bits that come to lie there up. */
static inline uint64_t down(uint64_t bits, uint64_t places, int by) { return (bits & ~places) | (bits & places) >> by; }
static inline uint64_t up(uint64_t bits, uint64_t places, int by) { return bits ^ ((bits ^ bits << by) & places); }

#define HIGH_HALF UINT64_C(0xFFFFFFFF00000000)
#define HIGH_QUARTERS UINT64_C(0xFFFF0000FFFF0000)
#define HIGH_BYTES UINT64_C(0xFF00FF00FF00FF00)

static inline uint64_t plain_pack(uint64_t word, unsigned mask) {
    return down(down(down(word & STEPS[mask][0], STEPS[mask][1], 8), STEPS[mask][2], 16), STEPS[mask][3], 32);
}

static inline uint64_t plain_spread(uint64_t bytes, unsigned mask) {
    return up(up(up(bytes, STEPS[mask][3], 32), STEPS[mask][2], 16), STEPS[mask][1], 8) & STEPS[mask][0];
}

static inline uint64_t plain_pack_jumps(uint64_t lanes, unsigned four) {
    return down(down(plain_pack(lanes & LANES[15], PAIRS[four]), HIGH_QUARTERS, 3), HIGH_HALF, 6);
}

static inline uint64_t plain_spread_jumps(uint64_t bits, unsigned four) {
    return plain_spread(up(up(bits, HIGH_HALF, 6), HIGH_QUARTERS, 3) & LANES[15], PAIRS[four]);
}

static inline uint64_t plain_pack_sevens(uint64_t word) { return down(down(down(word & ~TOPS, HIGH_BYTES, 1), HIGH_QUARTERS, 2), HIGH_HALF, 4); }
static inline uint64_t plain_spread_sevens(uint64_t bits) { return up(up(up(bits, HIGH_HALF, 4), HIGH_QUARTERS, 2), HIGH_BYTES, 1) & ~TOPS; }

static inline uint32_t plain_even_bits(uint32_t bits) {
    return (uint32_t) down(down(down(down(bits & 0x55555555, 0xCCCCCCCC, 1), 0xF0F0F0F0, 2), HIGH_BYTES, 4), HIGH_QUARTERS, 8);
}

static inline uint64_t non_zero_tops(uint64_t word) { return (((word & ~TOPS) + ~TOPS) | word) & TOPS; }
static inline uint32_t gather_tops(uint64_t word) { return (uint32_t) ((word & TOPS) * UINT64_C(0x0002040810204081) >> 56); }

static inline uint32_t plain_differing(const void *at, uint8_t from) {
    uint32_t bits = 0;
    for (int i = 0; i < 32; i += 8) bits |= gather_tops(non_zero_tops(get64((const uint8_t *) at + i) ^ ONES * from)) << i;
    return bits;
}

static inline uint32_t plain_tops(const uint8_t *at) {
    uint32_t bits = 0;
    for (int i = 0; i < 32; i += 8) bits |= gather_tops(get64(at + i)) << i;
    return bits;
}

static inline int plain_letters(const uint8_t *at) {
    int letters = 0;
    for (int i = 0; i < 32; i++) letters += at[i] >= 0x61 && at[i] <= 0x7A;
    return letters;
}

static inline int plain_equal_of_16(const uint8_t *a, const uint8_t *b) {
    uint64_t differing = (non_zero_tops(get64(a) ^ get64(b)) >> 7) + (non_zero_tops(get64(a + 8) ^ get64(b + 8)) >> 7);
    return 16 - (int) (differing * ONES >> 56);
}

static inline void plain_xor_32(const uint8_t *a, const uint8_t *b, uint8_t *to) {
    for (int i = 0; i < 32; i += 8) put64(to + i, get64(a + i) ^ get64(b + i));
}

#define OPERATIONS(p) p##_count, p##_count_mask, p##_pack, p##_spread, p##_pack_jumps, p##_spread_jumps, p##_pack_sevens, \
                      p##_spread_sevens, p##_even_bits, p##_differing, p##_tops, p##_letters, p##_equal_of_16, p##_xor_32
static const Path PLAIN = {OPERATIONS(plain), NULL, NULL};

#ifdef __GNUC__
/* Within a path's entry point, its Path is a constant, and so its operations are inlined too. */
#define SHARED static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 4")
#else
#define SHARED static inline
#define UNROLLED
#endif

/* ---- Line pointers.  Items lie one below the other, so an offset mostly follows from the one before. ---- */

static inline uint32_t item_bytes(uint32_t pointer) { return ((pointer >> 17) + 7) & ~7u; }

static int count_items(const uint8_t *page, int length) {
    int lower = get16(page + LOWER_AT);
    bool plausible = lower >= PAGE_HEADER && lower <= smaller(length, MOST_LOWER);
    return plausible && get16(page + VERSION_AT) == SIZE_AND_VERSION ? (lower - PAGE_HEADER) / 4 : 0;
}

static int item_bytes_from(const uint8_t *page, int item, int items) {
    int bytes = 0;
    for (; item < items && bytes == 0; item++) bytes = (int) item_bytes(get32(page + PAGE_HEADER + 4 * item));
    return bytes;
}

/* The length that two sampled items share, or 0. */
static int find_stride(const uint8_t *page, int items) {
    int stride = item_bytes_from(page, items / 3, items);
    return items >= LEAST_STRIDED_ITEMS && stride <= LONGEST_STRIDE && stride == item_bytes_from(page, items * 2 / 3, items) ? stride : 0;
}

static void predict_pointers(uint8_t *page, int items) {
    uint32_t previous = 0;
    for (uint8_t *at = page + PAGE_HEADER; items > 0; items--, at += 4) {
        uint32_t pointer = get32(at);
        put16(at, pointer - previous + item_bytes(pointer));
        previous = pointer;
    }
}

static void restore_pointers(uint8_t *page, int items) {
    uint32_t previous = 0;
    for (uint8_t *at = page + PAGE_HEADER; items > 0; items--, at += 4) {
        uint32_t error = get32(at);
        previous += error - item_bytes(error);
        put16(at, previous);
    }
}

/* The least multiple of an item's masks that fills whole words. */
static int mask_distance(int stride) {
    int distance = stride;
    for (int halved = 0; halved < 3 && distance % 16 == 0; halved++) distance /= 2;
    return distance;
}

/* ---- Encoding a piece ---- */

/* Leaves the residues of some words, against the bytes so far before. */
SHARED void xor_words(const Path *path, Work *work, const uint8_t *words, int from, int to, int distance) {
    int at = 8 * from;
    for (; at + 32 <= 8 * to; at += 32) path->xor_32(words + at, words + at - distance, work->residues + at);
    for (; at < 8 * to; at += 8) put64(work->residues + at, get64(words + at) ^ get64(words + at - distance));
}

/* Leaves a mask for each residue, then zeros up to a multiple of 32.  Returns how many bytes they keep. */
SHARED int find_masks(const Path *path, Work *work, int words, uint8_t *masks) {
    int kept = 0;
    memset(work->residues + 8 * words, 0, 256);
    UNROLLED
    for (int i = 0; i < (words + 31) / 32 * 8; i++) {
        uint32_t four = path->differing(work->residues + 32 * i, 0);
        put32(masks + 4 * i, four);
        kept += path->count(four);
    }
    return kept;
}

/* Appends the bytes that the masks select.  Like all that write or read kept bytes, it returns where they end. */
SHARED uint8_t *keep(const Path *path, const uint8_t *words, const uint8_t *masks, int count, uint8_t *out) {
    int done = path->keep_groups ? count & -8 : 0;
    if (done > 0) out = path->keep_groups(words, masks, done / 8, out);
    UNROLLED
    for (int word = done; word < count; word++) {
        unsigned mask = masks[word];
        put64(out, path->pack(get64(words + 8 * word), mask));
        out += path->count_mask(mask);
    }
    return out;
}

SHARED uint8_t *write_sparse(const Path *path, Work *work, int words, uint8_t *out) {
    memcpy(out, work->sparse_bits, (size_t) words);
    return keep(path, work->residues, work->sparse_bits, words, out + words);
}

/* A bit for each of 16 words that jumps. */
SHARED uint32_t jumps_taken(const Path *path, const Work *work, int word) {
    uint32_t halves = path->differing(work->jumps + word, 0);
    return path->even_bits(halves | halves >> 1);
}

/* How many of 16 bytes a candidate matches, above its position: the best candidate is then a maximum, with no branch. */
SHARED int score(const Path *path, const uint8_t *page, int at, int candidate) {
    return (path->equal_of_16(page + at, page + candidate) << SCORE_SHIFT) + candidate;
}

/*
 * Leaves a residue and a jump for each word, and returns the reference that the next one has without a jump.  A jump
 * must match three bytes more than staying does.  For prose, every position is entered, and three are looked up.
 */
SHARED int search(const Path *path, Work *work, int32_t *table, int from, int to, int stay, bool prose) {
    const uint8_t *page = work->page;
    int first = stay, middle = stay, last = stay;
#define SLOT(offset) table[get32(page + at + (offset)) * 0x9E3779B1u >> (32 - HASH_BITS)]
#define ENTER(offset) SLOT(offset) = at + (offset)
    for (int word = from; word < to; word++) {
        int at = WORDS + 8 * word;
        int best = larger(score(path, page, at, first), score(path, page, at, last));
        if (prose) best = larger(best, score(path, page, at, middle));
        int reference = larger(best, score(path, page, at, stay) + (5 << (SCORE_SHIFT - 1))) & 0xFFFF;
        work->jumps[word] = (uint16_t) (reference - stay);
        put64(work->residues + 8 * word, get64(page + at) ^ get64(page + reference));
        stay = reference + 8;
        if (prose) {
            ENTER(-2), ENTER(-1), ENTER(0);
            first = SLOT(8);
            ENTER(1), ENTER(2), ENTER(3);
            middle = SLOT(11) - 3;
            ENTER(4), ENTER(5);
        } else {
            ENTER(-2), ENTER(0), ENTER(2), ENTER(4);
            first = SLOT(12) - 4;
        }
        last = SLOT(13) - 5;
    }
#undef SLOT
#undef ENTER
    return stay;
}

/* The kept bytes, and two for each jump, of a multiple of 16 words that were searched. */
SHARED int search_cost(const Path *path, const Work *work, int from, int words) {
    int cost = 0;
    for (int word = from; word < from + words; word += 4) cost += path->count(path->differing(work->residues + 8 * word, 0));
    for (int word = from; word < from + words; word += 16) cost += 2 * path->count(jumps_taken(path, work, word));
    return cost;
}

/* Looks at a quarter of the bytes. */
SHARED bool is_prose(const Path *path, const uint8_t *words, int from, int to) {
    int letters = 0;
    for (int at = 8 * from; at < 8 * to - 32; at += 128) letters += path->letters(words + at);
    return 100 * 4 * letters > PROSE_PERCENT * 8 * (to - from);
}

/* A page's line pointers end before the word "head", and its stride can be used from the word "start" on. */
typedef struct {
    const uint8_t *page;
    int items, stride, head, start, words;
} Shape;

/* Returns whether the residues are those of the stride, which then also has its masks. */
SHARED bool find_residues(const Path *path, Work *work, Shape shape) {
    const uint8_t *words = work->page + WORDS;
    bool tries_stride = shape.stride > 0 && shape.start + PROBED_WORDS < shape.words;
    int kept = 0, probed = tries_stride ? shape.head + PROBED_WORDS : shape.head, stay = WORDS + 8 * (shape.head - 1);
    int32_t table[1 << HASH_BITS];

    xor_words(path, work, words, 0, shape.start < shape.words ? shape.start : shape.head, 8);
    if (tries_stride) {
        xor_words(path, work, words, shape.start, shape.words, shape.stride);
        kept = find_masks(path, work, shape.words, work->masks + MASKS);
        if (kept < CHEAP_ITEM_BYTES * shape.items) return true;
    }
    for (int slot = 0; slot < 1 << HASH_BITS; slot++) table[slot] = WORDS - 8;
    memset(work->jumps, 0, 2 * (size_t) shape.words + 64);
    if (tries_stride) {
        int counted = (PROBED_WORDS - shape.stride / 8) & -16;
        int64_t tolerance = kept < 4 * shape.words ? 150 : 100;
        stay = search(path, work, table, shape.head, probed, stay, false);
        if ((int64_t) 100 * kept * counted <= tolerance * (shape.words - shape.head) * search_cost(path, work, shape.head + shape.stride / 8, counted)) {
            xor_words(path, work, words, shape.head, shape.start, 8);
            xor_words(path, work, words, shape.start, probed, shape.stride);
            return true;
        }
    }
    bool has_lists = get16(shape.page + SPECIAL_AT) == PAGE - 8 || get16(words + 8 * shape.words - 2) == GIST_PAGE_ID;
    if (shape.items < FEW_ITEMS && (has_lists || is_prose(path, words, probed, shape.words)))
        search(path, work, table, probed, shape.words, stay, true);
    else
        search(path, work, table, probed, shape.words, stay, false);
    return false;
}

static void write_header(Work *work, int mode, int detail, const uint8_t *kept_end) {
    work->piece[0] = (uint8_t) mode;
    put16(work->piece + 1, (uint32_t) detail);
    put16(work->piece + 3, (uint32_t) (kept_end - work->piece));
}

SHARED uint8_t *write_strided(const Path *path, Work *work, Shape shape, uint8_t *out) {
    uint8_t *end = keep(path, work->residues, work->masks + MASKS, shape.words, out);
    write_header(work, FOLDED + shape.stride / 8, shape.start, end);
    memset(work->masks, 0, MASKS);
    xor_words(path, work, work->masks + MASKS, 0, groups(shape.words), mask_distance(shape.stride));
    find_masks(path, work, groups(shape.words), work->sparse_bits);
    return write_sparse(path, work, groups(shape.words), end);
}

/* Whether to store the top bits of the kept bytes apart, which saves an eighth of any text.  It leaves those bits ready. */
SHARED bool folding_pays(const Path *path, Work *work, uint8_t *bytes, int kept) {
    int top_words = groups(groups(kept));
    if (kept < LEAST_FOLDED) return false;
    memset(bytes + kept, 0, 64);
    for (int i = 0; i < 2 * top_words; i++) put32(work->residues + 4 * i, path->tops(bytes + 32 * i));
    return kept / 8 - top_words - find_masks(path, work, top_words, work->sparse_bits) > kept / 40;
}

SHARED uint8_t *write_jumps(const Path *path, Work *work, int count, uint8_t *out) {
    const uint8_t *masks = work->masks + MASKS;
    uint8_t listed[128], marked[128];
    uint64_t pending = 0;
    int bits = 0;
    for (int i = 0; i < (count + 3) / 4; i++) {
        uint32_t full = ~path->differing(masks + 32 * i, 0xFF);
        uint32_t jumps = jumps_taken(path, work, 32 * i) | jumps_taken(path, work, 32 * i + 16) << 16;
        put32(listed + 4 * i, jumps | (path->differing(masks + 32 * i, 0) & ~full));
        put32(marked + 4 * i, jumps | full);
    }
    memcpy(out, listed, (size_t) count);
    memcpy(out + count, marked, (size_t) count);
    out = keep(path, masks, listed, count, out + 2 * count);
    for (int half = 0; half < 2 * count; half++) {
        unsigned four = (listed[half >> 1] & marked[half >> 1]) >> 4 * (half & 1) & 15;
        pending |= path->pack_jumps(get64(work->jumps + 4 * half), four) << bits;
        bits += JUMP_BITS * path->count_mask(four);
        put64(out, pending);
        out += bits >> 3;
        pending >>= bits & ~7;
        bits &= 7;
    }
    return out + groups(bits);
}

SHARED uint8_t *write_searched(const Path *path, Work *work, int words, uint8_t *out) {
    int kept = find_masks(path, work, words, work->masks + MASKS);
    uint8_t *end = keep(path, work->residues, work->masks + MASKS, words, out);
    bool folds = folding_pays(path, work, out, kept);
    if (folds) {
        for (int word = 0; word < groups(kept); word++) put64(out + 7 * word, path->pack_sevens(get64(out + 8 * word)));
        end = write_sparse(path, work, groups(groups(kept)), out + 7 * groups(kept));
    }
    write_header(work, folds ? FOLDED : SEARCHED, kept, end);
    return write_jumps(path, work, groups(words), end);
}

/* Codes 1 to 8192 bytes into Work.piece, and returns the coded length, which may be no shorter. */
SHARED int encode_piece(const Path *path, Work *work, const uint8_t *source, int length) {
    int front = 16 + length % 8;
    uint8_t *page = work->page + WORDS - front, *out = work->piece + PIECE_HEADER + front;
    Shape shape = {.page = page, .words = (length - front) / 8};
    if (length < SHORTEST_PIECE) return length;
    memcpy(page, source, (size_t) length);
    memset(page + length, 0, 16);
    memcpy(work->piece + PIECE_HEADER, source, (size_t) front);
    shape.items = count_items(page, length);
    shape.stride = find_stride(page, shape.items);
    shape.head = (PAGE_HEADER + 4 * shape.items - front) / 8;
    shape.start = larger(shape.head, shape.stride / 8);
    predict_pointers(page, shape.items);
    out = find_residues(path, work, shape) ? write_strided(path, work, shape, out) : write_searched(path, work, shape.words, out);
    return (int) (out - work->piece);
}

/* ---- Decoding a piece.  The loops trust their input, which cannot lead them out of Work; the ends are checked after. ---- */

SHARED const uint8_t *restore(const Path *path, const uint8_t *in, const uint8_t *masks, uint8_t *words, int from, int to, int distance) {
    int done = path->restore_groups ? (to - from) & -8 : 0;
    if (done > 0) in = path->restore_groups(in, masks + from, words + 8 * from, done / 8, distance);
    UNROLLED
    for (int word = from + done; word < to; word++) {
        unsigned mask = masks[word];
        put64(words + 8 * word, path->spread(get64(in), mask) ^ (distance > 0 ? get64(words + 8 * word - distance) : 0));
        in += path->count_mask(mask);
    }
    return in;
}

/* Like the next two, it returns where the piece ends, or NULL where its parts do not fit together. */
SHARED const uint8_t *read_strided(const Path *path, Work *work, int words, int start, int stride, const uint8_t *kept, const uint8_t *kept_end) {
    uint8_t *masks = work->masks + MASKS;
    if (stride > LONGEST_STRIDE || stride > 8 * start || start > words) return NULL;
    memset(work->masks, 0, MASKS);
    const uint8_t *end = restore(path, kept_end + groups(words), kept_end, masks, 0, groups(words), mask_distance(stride));
    kept = restore(path, kept, masks, work->page + WORDS, 0, start, 8);
    return restore(path, kept, masks, work->page + WORDS, start, 8 * groups(words), stride) == kept_end ? end : NULL;
}

/* Leaves the kept bytes in Work.residues. */
SHARED const uint8_t *unfold(const Path *path, Work *work, const uint8_t *in, int kept) {
    int words = groups(kept);
    const uint8_t *end = restore(path, in + 7 * words + groups(words), in + 7 * words, work->masks, 0, groups(words), 0);
    UNROLLED
    for (int word = 0; word < words; word++)
        put64(work->residues + 8 * word, path->spread_sevens(get64(in + 7 * word)) | (BYTES[work->masks[word]] & TOPS));
    return end;
}

SHARED const uint8_t *read_jumps(const Path *path, Work *work, int count, const uint8_t *listed) {
    const uint8_t *marked = listed + count, *in = marked + count;
    int bit = 0;
    for (int i = 0; i < count; i++) {
        put64(work->masks + 8 * i, path->spread(get64(in), listed[i]) | BYTES[marked[i] & ~listed[i]]);
        in += path->count_mask(listed[i]);
    }
    for (int i = 0; i < count; i++) {
        unsigned jumps = listed[i] & marked[i];
        for (int half = 0; half < 2; half++, jumps >>= 4) {
            put64(work->jumps + 8 * i + 4 * half, path->spread_jumps(get64(in + (bit >> 3)) >> (bit & 7), jumps & 15));
            bit += JUMP_BITS * path->count_mask(jumps & 15);
        }
    }
    return in + groups(bit);
}

SHARED const uint8_t *read_searched(const Path *path, Work *work, int words, bool folded, int kept_bytes, const uint8_t *kept, const uint8_t *kept_end) {
    if (kept_bytes > 8 * words || kept_end != (folded ? unfold(path, work, kept, kept_bytes) : kept + kept_bytes)) return NULL;
    const uint8_t *end = read_jumps(path, work, groups(words), kept_end);
    const uint8_t *first = folded ? work->residues : kept, *in = first;
    unsigned reference = WORDS - 16;
    if (path->restore_groups) in = path->restore_groups(in, work->masks, work->page + WORDS, groups(words), 0);
    UNROLLED
    for (int word = 0; word < 8 * groups(words); word++) {
        uint8_t *at = work->page + WORDS + 8 * word;
        reference = (reference + 8u + work->jumps[word]) & POSITION;
        /* A damaged jump may lead ahead, where the stack still holds an earlier call's bytes. */
        if (reference > (unsigned) (WORDS + 8 * (word - 1))) return NULL;
        if (path->restore_groups) {
            put64(at, get64(at) ^ get64(work->page + reference));
        } else {
            unsigned mask = work->masks[word];
            put64(at, path->spread(get64(in), mask) ^ get64(work->page + reference));
            in += path->count_mask(mask);
        }
    }
    return in == first + kept_bytes ? end : NULL;
}

SHARED bool decode_piece(const Path *path, Work *work, const uint8_t *source, int coded, uint8_t *target, int length) {
    int front = 16 + length % 8, words = (length - front) / 8;
    uint8_t *page = work->page + WORDS - front;
    if (coded >= length || length > PAGE || coded < PIECE_HEADER + front || get16(source + 3) > coded) return false;
    memcpy(work->piece, source, (size_t) coded);
    put64(work->page, 0);
    memcpy(page, source + PIECE_HEADER, (size_t) front);
    int mode = source[0], detail = get16(source + 1);
    const uint8_t *kept = work->piece + PIECE_HEADER + front, *kept_end = work->piece + get16(source + 3);
    const uint8_t *end = mode > FOLDED ? read_strided(path, work, words, detail, 8 * (mode - FOLDED), kept, kept_end)
                                       : read_searched(path, work, words, mode == FOLDED, detail, kept, kept_end);
    if (end != work->piece + coded) return false;
    restore_pointers(page, count_items(page, length));
    memcpy(target, page, (size_t) length);
    return true;
}

/* ---- The three paths ---- */

typedef int Encoder(Work *work, const uint8_t *source, int length);
typedef bool Decoder(Work *work, const uint8_t *source, int coded, uint8_t *target, int length);

static int plain_encode(Work *work, const uint8_t *source, int length) { return encode_piece(&PLAIN, work, source, length); }

static bool plain_decode(Work *work, const uint8_t *source, int coded, uint8_t *target, int length) {
    return decode_piece(&PLAIN, work, source, coded, target, length);
}

#if defined(__x86_64__) && defined(__GNUC__) && !defined(PAGE_FAST_PORTABLE)
#include <immintrin.h>

#define AVX2 static inline __attribute__((target("avx2,bmi,bmi2,popcnt"), flatten))
#define LOAD_32(at) _mm256_loadu_si256((const __m256i *) (at))
#define LOAD_16(at) _mm_loadu_si128((const __m128i *) (at))

AVX2 int avx2_count(uint64_t bits) { return (int) _mm_popcnt_u64(bits); }
AVX2 int avx2_count_mask(unsigned mask) { return avx2_count(mask); }
AVX2 uint64_t avx2_pack_jumps(uint64_t lanes, unsigned four) { return _pext_u64(lanes, LANES[four]); }
AVX2 uint64_t avx2_spread_jumps(uint64_t bits, unsigned four) { return _pdep_u64(bits, LANES[four]); }
AVX2 uint64_t avx2_pack_sevens(uint64_t word) { return _pext_u64(word, ~TOPS); }
AVX2 uint64_t avx2_spread_sevens(uint64_t bits) { return _pdep_u64(bits, ~TOPS); }
AVX2 uint32_t avx2_even_bits(uint32_t bits) { return _pext_u32(bits, 0x55555555); }
AVX2 uint64_t avx2_pack(uint64_t word, unsigned mask) { return _pext_u64(word, BYTES[mask]); }
AVX2 uint64_t avx2_spread(uint64_t bytes, unsigned mask) { return _pdep_u64(bytes, BYTES[mask]); }
AVX2 uint32_t avx2_tops(const uint8_t *at) { return (uint32_t) _mm256_movemask_epi8(LOAD_32(at)); }

AVX2 uint32_t avx2_differing(const void *at, uint8_t from) {
    return ~(uint32_t) _mm256_movemask_epi8(_mm256_cmpeq_epi8(LOAD_32(at), _mm256_set1_epi8((char) from)));
}

/* Moves the letter a to the lowest signed value, so that one comparison tests both ends. */
AVX2 int avx2_letters(const uint8_t *at) {
    __m256i moved = _mm256_add_epi8(LOAD_32(at), _mm256_set1_epi8(128 - 0x61));
    return avx2_count((uint32_t) _mm256_movemask_epi8(_mm256_cmpgt_epi8(_mm256_set1_epi8(26 - 128), moved)));
}

AVX2 int avx2_equal_of_16(const uint8_t *a, const uint8_t *b) {
    return avx2_count((uint32_t) _mm_movemask_epi8(_mm_cmpeq_epi8(LOAD_16(a), LOAD_16(b))));
}

AVX2 void avx2_xor_32(const uint8_t *a, const uint8_t *b, uint8_t *to) {
    _mm256_storeu_si256((__m256i *) to, _mm256_xor_si256(LOAD_32(a), LOAD_32(b)));
}

static const Path VECTORS = {OPERATIONS(avx2), NULL, NULL};

AVX2 int avx2_encode(Work *work, const uint8_t *source, int length) { return encode_piece(&VECTORS, work, source, length); }

AVX2 bool avx2_decode(Work *work, const uint8_t *source, int coded, uint8_t *target, int length) {
    return decode_piece(&VECTORS, work, source, coded, target, length);
}

/* AMD's processors before Zen 3 have pdep and pext, but run them in microcode. */
#define HAS_FAST_BMI2 (__builtin_cpu_supports("bmi2") && !__builtin_cpu_is("amdfam17h") && !__builtin_cpu_is("amdfam15h"))
#define OR_AVX2(avx2, plain) (__builtin_cpu_supports("avx2") && HAS_FAST_BMI2 ? (avx2) : (plain))

#ifndef PAGE_FAST_NO_AVX512
#define VBMI2 static inline __attribute__((target("avx2,bmi,bmi2,popcnt,avx512f,avx512bw,avx512vbmi2"), flatten))

VBMI2 uint8_t *vbmi2_keep(const uint8_t *words, const uint8_t *masks, int count, uint8_t *out) {
    for (int i = 0; i < count; i++) {
        uint64_t mask = get64(masks + 8 * i);
        _mm512_storeu_si512(out, _mm512_maskz_compress_epi8(mask, _mm512_loadu_si512(words + 64 * i)));
        out += avx2_count(mask);
    }
    return out;
}

/* Moves the words of a group up, with zeros below them. */
VBMI2 __m512i vbmi2_moved(__m512i group, int by) {
    __m512i from = _mm512_sub_epi64(_mm512_setr_epi64(0, 1, 2, 3, 4, 5, 6, 7), _mm512_set1_epi64(by));
    return _mm512_maskz_permutexvar_epi64(_mm512_cmpge_epi64_mask(from, _mm512_setzero_si512()), from, group);
}

/*
 * References within the last 16 words come from two registers, since a load across two recent stores has to wait for both.
 * Those within the group itself make a running XOR, which takes three doublings at most.
 */
VBMI2 const uint8_t *vbmi2_restore(const uint8_t *in, const uint8_t *masks, uint8_t *words, int count, int distance) {
    int back = distance / 8;
    __m512i older = _mm512_setzero_si512(), newer = older, from = older;
    if (back > 0 && back <= 16) {
        uint64_t last[16] = {0}, lanes[8];
        memcpy(last + 16 - back, words - distance, (size_t) distance);
        for (int lane = 0; lane < 8; lane++) lanes[lane] = lane < back ? (uint64_t) (16 - back + lane) : lanes[lane - back];
        older = _mm512_loadu_si512(last), newer = _mm512_loadu_si512(last + 8), from = _mm512_loadu_si512(lanes);
    }
    for (int i = 0; i < count; i++) {
        uint64_t mask = get64(masks + 8 * i);
        __m512i group = _mm512_maskz_expand_epi8(mask, _mm512_loadu_si512(in));
        in += avx2_count(mask);
        if (back > 16) {
            group ^= _mm512_loadu_si512(words + 64 * i - distance);
        } else if (back > 0) {
            if (back < 8) group ^= vbmi2_moved(group, back);
            if (back < 4) group ^= vbmi2_moved(group, 2 * back);
            if (back < 2) group ^= vbmi2_moved(group, 4);
            group ^= _mm512_permutex2var_epi64(older, from, newer);
            older = newer, newer = group;
        }
        _mm512_storeu_si512(words + 64 * i, group);
    }
    return in;
}

static const Path GROUPS = {OPERATIONS(avx2), vbmi2_keep, vbmi2_restore};

VBMI2 int vbmi2_encode(Work *work, const uint8_t *source, int length) { return encode_piece(&GROUPS, work, source, length); }

VBMI2 bool vbmi2_decode(Work *work, const uint8_t *source, int coded, uint8_t *target, int length) {
    return decode_piece(&GROUPS, work, source, coded, target, length);
}

#define CHOOSE(vbmi2, avx2, plain) \
    OR_AVX2(__builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512bw") ? (vbmi2) : (avx2), plain)
#else
#define CHOOSE(vbmi2, avx2, plain) OR_AVX2(avx2, plain)
#endif
#else
#define CHOOSE(vbmi2, avx2, plain) (plain)
#endif

const char *page_fast_path(void) { return CHOOSE("avx512-vbmi2", "avx2", "scalar"); }

/* ---- Blocks ---- */

static bool has_header(const uint8_t *page, int length) {
    return length >= PAGE_HEADER && get16(page + VERSION_AT) == SIZE_AND_VERSION && get16(page + LOWER_AT) >= PAGE_HEADER &&
           get16(page + LOWER_AT) <= get16(page + UPPER_AT) && get16(page + UPPER_AT) <= PAGE;
}

/* A page has lost its hole where the next page starts that much earlier. */
static int piece_length(const uint8_t *source, int left) {
    if (has_header(source, left)) {
        int cut = PAGE - get16(source + UPPER_AT) + get16(source + LOWER_AT);
        if (cut < smaller(left, PAGE) && has_header(source + cut, left - cut)) return cut;
    }
    return smaller(left, PAGE);
}

/* Both return the size of the block, or 0 where that would exceed the limit. */
static int write_whole(Encoder *encode, Work *work, const uint8_t *source, int length, uint8_t *block, int limit) {
    int coded = encode(work, source, length);
    if (3 + coded > limit) return 0;
    block[0] = MARK | WHOLE;
    put16(block + 1, (uint32_t) length);
    memcpy(block + 3, work->piece, (size_t) coded);
    return 3 + coded;
}

static int write_pieces(Encoder *encode, Work *work, const uint8_t *source, int length, uint8_t *block, int limit) {
    int size = 1;
    for (int done = 0, piece; done < length; done += piece) {
        piece = piece_length(source + done, length - done);
        int coded = smaller(piece, encode(work, source + done, piece));
        if (size + 4 + coded > limit) return 0;
        put32(block + size, (uint32_t) (piece | coded << 16));
        memcpy(block + size + 4, coded < piece ? work->piece : source + done, (size_t) coded);
        size += 4 + coded;
    }
    block[0] = MARK | PIECES;
    return size;
}

int page_fast_compress(const char *source, char *target, int length, int room) {
    const uint8_t *in = (const uint8_t *) source;
    _Alignas(32) Work work;
    if (length < 0 || length > PAGE_FAST_MAX_INPUT) return 0;
    int size = (piece_length(in, length) == length ? write_whole : write_pieces)(
        CHOOSE(vbmi2_encode, avx2_encode, plain_encode), &work, in, length, (uint8_t *) target, smaller(length, room));
    if (size > 0 || room < PAGE_FAST_BOUND(length)) return size;
    target[0] = MARK | STORED;
    if (length > 0) memcpy(target + 1, source, (size_t) length);
    return length + 1;
}

static bool read_pieces(Decoder *decode, Work *work, const uint8_t *in, int left, uint8_t *out, int length) {
    while (left >= 4) {
        int piece = get16(in), coded = get16(in + 2);
        in += 4, left -= 4;
        if (coded > left || piece > length) return false;
        if (coded == piece) memcpy(out, in, (size_t) piece);
        else if (!decode(work, in, coded, out, piece)) return false;
        in += coded, left -= coded;
        out += piece, length -= piece;
    }
    return left == 0 && length == 0;
}

int page_fast_decompress(const char *source, char *target, int source_length, int length) {
    const uint8_t *in = (const uint8_t *) source;
    uint8_t *out = (uint8_t *) target;
    Decoder *decode = CHOOSE(vbmi2_decode, avx2_decode, plain_decode);
    _Alignas(32) Work work;
    if (source_length < 1 || length < 0) return -1;
    switch (in[0]) {
    case MARK | STORED:
        if (source_length - 1 != length) return -1;
        if (length > 0) memcpy(out, in + 1, (size_t) length);
        return length;
    case MARK | WHOLE:
        return source_length > 3 && get16(in + 1) == length && decode(&work, in + 3, source_length - 3, out, length) ? length : -1;
    case MARK | PIECES:
        return read_pieces(decode, &work, in + 1, source_length - 1, out, length) ? length : -1;
    default:
        return -1;
    }
}
