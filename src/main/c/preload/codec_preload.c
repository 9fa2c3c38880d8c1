/*
 * Puts any codec into a stock server.  With wal_compression=lz4 the server calls these two functions for each page
 * image, and LD_PRELOAD makes them ours.  The calls come inside critical sections, so nothing here may fail loudly or
 * wait for ever: a problem leaves the file "failed" in the notes folder, and the image is stored as it is.
 *
 *   PAGEDYNO_API      pglz, lz4, own, lz4hc, lz4fast, zstd, snappy or socket
 *   PAGEDYNO_LIBRARY  the library or the socket; PAGEDYNO_SECOND supplies a function that the library lacks
 *   PAGEDYNO_LEVEL    for the three that have levels
 *   PAGEDYNO_NOTES    gets the files "compressed", "decompressed" and "failed", once that has happened
 *
 * On the socket, in this machine's byte order:  request | i32 room, or 0 to compress | i32 length | bytes |
 *                                               reply   | i32 length, or -1 | bytes |
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/un.h>
#include <unistd.h>

enum api { PGLZ, LZ4, OWN, PAGE_FAST, LZ4HC, LZ4FAST, ZSTD, SNAPPY, SOCKET, APIS };

static const char *const names[APIS][3] = {
    {"pglz", "pglz_compress", "pglz_decompress"},
    {"lz4", "LZ4_compress_default", "LZ4_decompress_safe"},
    {"own", "codec_compress", "codec_decompress"},
    {"page-fast", "page_fast_compress", "page_fast_decompress"},
    {"lz4hc", "LZ4_compress_HC", "LZ4_decompress_safe"},
    {"lz4fast", "LZ4_compress_fast", "LZ4_decompress_safe"},
    {"zstd", "ZSTD_compress", "ZSTD_decompress"},
    {"snappy", "snappy_compress", "snappy_uncompress"},
    {"socket", NULL, NULL}};

enum { PATIENCE_SECONDS = 20, PAGE = 8192 };

static const int32_t usual_strategy[] = {32, INT32_MAX, 25, 1024, 128, 10};

static enum api api;
static int level;
static void *compressor, *decompressor;
static const void *strategy = usual_strategy;

/* The server's room is less than some codecs ask for. */
static struct {
    int32_t room, length;
    char bytes[4 * PAGE];
} message;

static const char *setting(const char *name) {
    const char *value = getenv(name);
    return value ? value : "";
}

static void note(const char *name, bool *done) {
    char path[4096];
    if (*done) return;
    *done = true;
    snprintf(path, sizeof path, "%s/%s", setting("PAGEDYNO_NOTES"), name);
    close(open(path, O_CREAT | O_WRONLY, 0600));
}

static void *find(const char *symbol) {
    const char *libraries[] = {setting("PAGEDYNO_LIBRARY"), setting("PAGEDYNO_SECOND")};
    for (int i = 0; i < 2 && *libraries[i]; i++) {
        void *library = dlopen(libraries[i], RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND);
        if (!library) {
            fprintf(stderr, "FATAL: %s\n", dlerror());
            _exit(1);
        }
        if (dlsym(library, symbol)) return dlsym(library, symbol);
    }
    return NULL;
}

__attribute__((constructor)) static void load(void) {
    while (api < APIS && strcmp(names[api][0], setting("PAGEDYNO_API")) != 0) api++;
    level = atoi(setting("PAGEDYNO_LEVEL"));
    if (api == SOCKET) return;
    if (api == APIS || !(compressor = find(names[api][1])) || !(decompressor = find(names[api][2]))) {
        fprintf(stderr, "FATAL: %s has no codec of the kind '%s'\n", setting("PAGEDYNO_LIBRARY"), setting("PAGEDYNO_API"));
        _exit(1);
    }
    const void *const *own_strategy = api == PGLZ ? find("PGLZ_strategy_default") : NULL;
    if (own_strategy) strategy = *own_strategy;
}

static int connect_to_helper(void) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    struct timeval patience = {PATIENCE_SECONDS, 0};
    int helper = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    snprintf(address.sun_path, sizeof address.sun_path, "%s", setting("PAGEDYNO_LIBRARY"));
    setsockopt(helper, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(helper, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    while (connect(helper, (struct sockaddr *) &address, sizeof address) != 0 && errno == EINTR) continue;
    return helper;
}

/* Leaves the reply in the message.  Each process has a connection of its own, and gives up for good once that fails. */
static int ask_helper(const char *source, int length, int room) {
    static pid_t owner;
    static int helper;
    static bool failed;
    ssize_t done = 0, wanted = 8 + length;
    if (owner != getpid()) helper = connect_to_helper();
    owner = getpid();
    message.room = room;
    message.length = length;
    memcpy(message.bytes, source, (size_t) length);
    while (!failed && done < wanted) {
        ssize_t sent = send(helper, (char *) &message + done, (size_t) (wanted - done), MSG_NOSIGNAL);
        if (sent > 0) done += sent;
        else if (errno != EINTR) note("failed", &failed);
    }
    for (done = 0; !failed && (done < 4 || done < 4 + message.length);) {
        ssize_t received = recv(helper, (char *) &message + 4 + done, sizeof message - 4 - (size_t) done, 0);
        if (received > 0) done += received;
        else if (received == 0 || errno != EINTR) note("failed", &failed);
    }
    return failed ? -1 : message.length;
}

static long compress(const char *source, int length) {
    char *out = message.bytes;
    size_t room = sizeof message.bytes;
    switch (api) {
    case PGLZ: return ((int (*)(const char *, int, char *, const void *)) compressor)(source, length, out, strategy);
    case ZSTD: return ((long (*)(char *, size_t, const char *, size_t, int)) compressor)(out, room, source, (size_t) length, level);
    case SNAPPY: return ((int (*)(const char *, size_t, char *, size_t *)) compressor)(source, (size_t) length, out, &room) ? -1 : (long) room;
    case SOCKET: return ask_helper(source, length, 0);
    case LZ4HC:
    case LZ4FAST: return ((int (*)(const char *, char *, int, int, int)) compressor)(source, out, length, (int) room, level);
    default: return ((int (*)(const char *, char *, int, int)) compressor)(source, out, length, (int) room);
    }
}

int LZ4_compress_default(const char *source, char *dest, int length, int room) {
    static bool noted;
    long size = length <= PAGE ? compress(source, length) : 0;
    note("compressed", &noted);
    if (size <= 0 || size > room) return 0;
    memcpy(dest, message.bytes, (size_t) size);
    return (int) size;
}

int LZ4_decompress_safe(const char *source, char *dest, int length, int room) {
    static bool noted;
    size_t size = (size_t) room;
    note("decompressed", &noted);
    switch (api) {
    case PGLZ: return ((int (*)(const char *, int, char *, int, bool)) decompressor)(source, length, dest, room, true);
    case ZSTD: return (int) ((long (*)(char *, size_t, const char *, size_t)) decompressor)(dest, size, source, (size_t) length);
    case SNAPPY: return ((int (*)(const char *, size_t, char *, size_t *)) decompressor)(source, (size_t) length, dest, &size) ? -1 : (int) size;
    case SOCKET:
        if (length > PAGE || ask_helper(source, length, room) != room) return -1;
        memcpy(dest, message.bytes, size);
        return room;
    default: return ((int (*)(const char *, char *, int, int)) decompressor)(source, dest, length, room);
    }
}
