package pagedyno.corpus;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Carries a sample to the JVMs that time it.
 *
 * <pre>
 * i32 count, then for each block: UTF kind | UTF origin | i32 pages | i32 holes | i32 length | bytes     (big-endian)
 * </pre>
 */
public final class SampleFile {
    private SampleFile() {}

    /** Writes a new file in the temporary folder. */
    public static Path write(List<Block> sample) {
        try {
            Path file = Files.createTempFile("sample-", "");
            try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
                out.writeInt(sample.size());
                for (Block block : sample) {
                    out.writeUTF(block.kind());
                    out.writeUTF(block.origin());
                    out.writeInt(block.pages());
                    out.writeInt(block.holes());
                    out.writeInt(block.bytes().length);
                    out.write(block.bytes());
                }
            }
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static List<Block> read(Path file) {
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
            List<Block> sample = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                String kind = in.readUTF();
                String origin = in.readUTF();
                int pages = in.readInt();
                int holes = in.readInt();
                byte[] bytes = new byte[in.readInt()];
                in.readFully(bytes);
                sample.add(new Block(kind, bytes, pages, holes, origin));
            }
            return sample;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
