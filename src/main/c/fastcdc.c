/* FastCDC over a whole buffer: the native twin of FastCdcChunker. */
#include <stdint.h>

static inline int32_t cut(const uint8_t *data, int32_t length, const uint64_t *gear, int32_t min, int32_t normal,
                          uint64_t strict, uint64_t loose) {
    uint64_t hash = 0;
    int64_t at = min;
    int64_t stop = normal < length ? normal : length;
#pragma GCC unroll 4
    for (; at < stop; at++) {
        hash = (hash << 1) + gear[data[at]];
        if ((hash & strict) == 0) {
            return (int32_t) at + 1;
        }
    }
#pragma GCC unroll 4
    for (; at < length; at++) {
        hash = (hash << 1) + gear[data[at]];
        if ((hash & loose) == 0) {
            return (int32_t) at + 1;
        }
    }
    return length;
}

/* Returns a digest of the chunks' lengths. */
int64_t fastcdc_scan(const uint8_t *data, int32_t length, const uint64_t *gear, int32_t min, int32_t normal,
                     int32_t max, uint64_t strict, uint64_t loose) {
    uint64_t digest = 0;
    for (int32_t at = 0; at < length;) {
        int32_t size = cut(data + at, length - at < max ? length - at : max, gear, min, normal, strict, loose);
        digest = digest * 31 + size;
        at += size;
    }
    return (int64_t) digest;
}
