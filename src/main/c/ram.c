/* RAM's cuts over a whole buffer: the native twin of RamChunker, with AVX2 where the processor has it. */
#include <stdint.h>

static inline int32_t plain_search(const uint8_t *data, int32_t from, int32_t length, uint8_t bar) {
    while (from < length && data[from] < bar) from++;
    return from < length ? from + 1 : length;
}

static int32_t plain_cut(const uint8_t *data, int32_t length, int32_t window) {
    uint8_t max = 0;
    for (int32_t at = 0; at < window; at++) max = data[at] > max ? data[at] : max;
    return plain_search(data, window, length, max);
}

#ifdef __x86_64__
#include <immintrin.h>

#define LOAD(at) _mm256_loadu_si256((const __m256i *) (data + (at)))

__attribute__((target("avx2"))) static int32_t avx2_cut(const uint8_t *data, int32_t length, int32_t window) {
    /* Bytes may be seen twice, so the last vector overlaps the others. Two maxima hide the instruction's latency. */
    __m256i even = LOAD(window - 32), odd = even;
    int32_t at = 0;
    for (; at + 64 <= window; at += 64) {
        even = _mm256_max_epu8(even, LOAD(at));
        odd = _mm256_max_epu8(odd, LOAD(at + 32));
    }
    if (at + 32 <= window) even = _mm256_max_epu8(even, LOAD(at));
    even = _mm256_max_epu8(even, odd);
    __m128i half = _mm_max_epu8(_mm256_castsi256_si128(even), _mm256_extracti128_si256(even, 1));
    half = _mm_max_epu8(half, _mm_srli_si128(half, 8));
    half = _mm_max_epu8(half, _mm_srli_si128(half, 4));
    half = _mm_max_epu8(half, _mm_srli_si128(half, 2));
    half = _mm_max_epu8(half, _mm_srli_si128(half, 1));
    __m256i bar = _mm256_broadcastb_epi8(half);
    for (at = window; at + 32 <= length; at += 32) {
        __m256i bytes = LOAD(at);
        uint32_t reached = (uint32_t) _mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_max_epu8(bytes, bar), bytes));
        if (reached) return at + __builtin_ctz(reached) + 1;
    }
    return plain_search(data, at, length, (uint8_t) _mm_cvtsi128_si32(half));
}
#endif

/* Returns a digest of the chunks' lengths. */
int64_t ram_scan(const uint8_t *data, int32_t length, int32_t window, int32_t max) {
    int32_t (*cut)(const uint8_t *, int32_t, int32_t) = plain_cut;
#ifdef __x86_64__
    if (window >= 32 && __builtin_cpu_supports("avx2")) cut = avx2_cut;
#endif
    uint64_t digest = 0;
    for (int32_t at = 0; at < length;) {
        int32_t left = length - at;
        int32_t size = left <= window ? left : cut(data + at, left < max ? left : max, window);
        digest = digest * 31 + size;
        at += size;
    }
    return (int64_t) digest;
}
