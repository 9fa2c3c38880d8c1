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
 * Carries a sample to the JVMs that time it. Builds of other revisions read it too, so the layout may only grow at its end.
 *
 * <pre>
 * i32 count, then for each block: UTF kind | i32 pages | i32 holes | i32 length | bytes     (big-endian)
 * then for each block: UTF origin                                                       (absent in files of 85ec96b)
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
                    out.writeInt(block.pages());
                    out.writeInt(block.holes());
                    out.writeInt(block.bytes().length);
                    out.write(block.bytes());
                }
                for (Block block : sample) {
                    out.writeUTF(block.origin());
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
                int pages = in.readInt();
                int holes = in.readInt();
                byte[] bytes = new byte[in.readInt()];
                in.readFully(bytes);
                sample.add(new Block(kind, bytes, pages, holes, ""));
            }
            for (int i = 0; i < sample.size() && in.available() > 0; i++) {
                Block block = sample.get(i);
                sample.set(i, new Block(block.kind(), block.bytes(), block.pages(), block.holes(), in.readUTF()));
            }
            return sample;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
