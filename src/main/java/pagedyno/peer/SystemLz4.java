package pagedyno.peer;

import java.util.Map;
import java.util.Objects;

/** The one liblz4 that both bindings call: the library that a server on this machine would link. */
final class SystemLz4 {
    /** {@code run.sh} sets the variable to the library that it found or installed. */
    static final String LIBRARY = Objects.requireNonNullElse(System.getenv("PAGEDYNO_LIBLZ4"), "liblz4.so.1");

    private SystemLz4() {}

    /** {@code LZ4_COMPRESSBOUND}, without the cost of a call. */
    static int bound(int length) {
        return length + length / 255 + 16;
    }

    static Map<String, String> version(int number) {
        return Map.of("liblz4", number / 10000 + "." + number / 100 % 100 + "." + number % 100);
    }
}
