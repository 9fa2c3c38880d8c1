package pagedyno.input.wal;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The values of {@code wal_compression}. */
public enum Compression {
    OFF,
    PGLZ,
    LZ4,
    ZSTD;

    /** Version 15 brought lz4 and zstd, and moved the flags of an image. */
    private static final int FIRST_WITH_CHOICE = 15;

    static Compression ofImage(int info, int version) {
        if (version < FIRST_WITH_CHOICE) {
            return (info & 0x02) != 0 ? PGLZ : OFF;
        }
        return (info & 0x04) != 0 ? PGLZ : (info & 0x08) != 0 ? LZ4 : (info & 0x10) != 0 ? ZSTD : OFF;
    }

    public boolean existsIn(int version) {
        return version >= FIRST_WITH_CHOICE || this == OFF || this == PGLZ;
    }

    /** What the setting is called in a version. */
    public String valueIn(int version) {
        return this == PGLZ && version < FIRST_WITH_CHOICE ? "on" : toString();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Reads the value of the setting. */
    public static Optional<Compression> named(String value) {
        return Arrays.stream(values())
                .filter(one -> one.toString().equals(value.equals("on") ? "pglz" : value))
                .findFirst();
    }
}
