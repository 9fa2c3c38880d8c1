/* The unlocked scan of the buffer descriptors: the native twin of ScanDrop. */
#include <stdint.h>
#include <stdlib.h>

enum { LINEAR_SEARCH_LIMIT = 20 };

struct relation {
    uint32_t tablespace, database, number;
};

struct descriptor {
    struct relation relation;
    char rest[64 - sizeof(struct relation)];
};

static inline int same(const struct relation *a, const struct relation *b) {
    return a->number == b->number && a->database == b->database && a->tablespace == b->tablespace;
}

static int order(const void *left, const void *right) {
    const struct relation *a = left, *b = right;
    if (a->number != b->number) return a->number < b->number ? -1 : 1;
    if (a->database != b->database) return a->database < b->database ? -1 : 1;
    return a->tablespace == b->tablespace ? 0 : a->tablespace < b->tablespace ? -1 : 1;
}

static inline int find(const struct relation *wanted, const struct relation *relations, int count) {
    if (count > LINEAR_SEARCH_LIMIT) {
        const struct relation *found = bsearch(wanted, relations, count, sizeof *relations, order);
        return found ? (int) (found - relations) : -1;
    }
    for (int i = 0; i < count; i++) {
        if (same(wanted, &relations[i])) return i;
    }
    return -1;
}

/*
 * Stores pairs of a buffer and the index of its relation, until the descriptors end or `room` pairs are there.
 * Returns how many. More than 20 relations must come sorted.
 */
int32_t scan_descriptors(const struct descriptor *descriptors, int32_t from, int32_t end,
                         const struct relation *relations, int32_t count, int32_t *restrict hits, int32_t room) {
    int32_t found = 0;
    if (count == 1) {
        const struct relation only = relations[0];
        for (int64_t buffer = from; buffer < end; buffer++) {
            if (__builtin_expect(same(&descriptors[buffer].relation, &only), 0)) {
                hits[2 * found] = (int32_t) buffer;
                hits[2 * found + 1] = 0;
                if (++found == room) break;
            }
        }
        return found;
    }
    for (int32_t buffer = from; buffer < end && found < room; buffer++) {
        int index = find(&descriptors[buffer].relation, relations, count);
        if (index >= 0) {
            hits[2 * found] = buffer;
            hits[2 * found++ + 1] = index;
        }
    }
    return found;
}
