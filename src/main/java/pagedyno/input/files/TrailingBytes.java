package pagedyno.input.files;

import java.io.IOException;

/** All compressed data of a file has been read, and something else follows it. */
public final class TrailingBytes extends IOException {
    private static final long serialVersionUID = 1L;

    TrailingBytes() {
        super("other bytes follow its compressed data, and were not read");
    }
}
