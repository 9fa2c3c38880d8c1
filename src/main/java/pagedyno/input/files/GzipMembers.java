package pagedyno.input.files;

import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/** Reads all members of a gzip file. The JDK would ignore other bytes after them, and the library refuses the zeros that a tape block adds. */
final class GzipMembers extends BulkInput {
    private final BufferedInputStream file;
    private @Nullable InputStream member;

    GzipMembers(BufferedInputStream file) {
        this.file = file;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        while (member != null || openNext()) {
            int count = requireNonNull(member).read(bytes, offset, length);
            if (count >= 0) {
                return count;
            }
            close();
        }
        return -1;
    }

    private boolean openNext() throws IOException {
        byte[] head = Unpacker.afterZeros(file);
        if (head.length > 0 && !GzipCompressorInputStream.matches(head, head.length)) {
            throw new TrailingBytes();
        }
        member = head.length == 0 ? null : new GzipCompressorInputStream(CloseShieldInputStream.wrap(file));
        return member != null;
    }

    @Override
    public void close() throws IOException {
        if (member != null) {
            member.close();
            member = null;
        }
    }
}
