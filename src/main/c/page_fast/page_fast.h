/*
 * page-fast, format version 2: a lossless codec for PostgreSQL's 8 KB pages, with or without their hole.  It takes any
 * other bytes too.  Its output is byte for byte that of pagedyno's Java class PageFastCodec.
 *
 * The two functions have the signatures of liblz4's.  They allocate nothing, keep no state, and use about 50 KB of stack,
 * so any number of threads may call them.  Source and target must not overlap.
 */
#ifndef PAGE_FAST_H
#define PAGE_FAST_H

#define PAGE_FAST_MAX_INPUT (1 << 30)

/* Compression never fails with this much room. */
#define PAGE_FAST_BOUND(length) ((length) + 1)

/* Returns the compressed length; or 0 where that exceeds the room, or the length is out of range. */
int page_fast_compress(const char *source, char *target, int length, int room);

/*
 * The caller keeps the original length.  Returns it, or -1 unless the whole source decodes to exactly that many bytes.
 * On any input it stays within both buffers, and its result depends on the source alone.  The format has no checksum,
 * so damage that still parses gives wrong bytes.
 */
int page_fast_decompress(const char *source, char *target, int source_length, int length);

/*
 * Names the code that this processor runs: "avx512-vbmi2", "avx2" or "scalar".  Defining PAGE_FAST_NO_AVX512 leaves out the
 * first, and PAGE_FAST_PORTABLE the first two.
 */
const char *page_fast_path(void);

#endif
