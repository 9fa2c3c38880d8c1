package pagedyno.wal;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.compress.compressors.CompressorStreamFactory;

/** A file that holds one segment of WAL, from {@code start} on. */
record Segment(Path file, WalFormat format, int timeline, long start, boolean compressed, long fileBytes) {
    /** Enough for {@code xz -9}. Without "true" the library would stop silently after the first gzip member. */
    private static final CompressorStreamFactory COMPRESSORS = new CompressorStreamFactory(true, 80 << 10);

    static InputStream open(Path file, boolean compressed) throws IOException {
        if (!compressed) {
            return new AlignedInput(file);
        }
        InputStream in = Files.newInputStream(file);
        try {
            return COMPRESSORS.createCompressorInputStream(new BufferedInputStream(in, 1 << 16));
        } catch (IOException | RuntimeException e) {
            in.close();
            throw e;
        }
    }

    boolean isPartial() {
        return String.valueOf(file.getFileName()).contains(".partial");
    }
}
