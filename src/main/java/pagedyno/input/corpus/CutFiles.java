package pagedyno.input.corpus;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import pagedyno.harness.result.Failure;
import pagedyno.input.files.InputFiles;
import pagedyno.input.files.Member;

/** Any files as blocks: each file whole, as TOAST compresses a value, or in pieces of one size. */
public final class CutFiles {
    /** The longest block. */
    public static final int MAX_BYTES = 16 << 20;

    private CutFiles() {}

    /** With {@code pieceBytes} at 0, a block is a file. Empty files give none. */
    public static void read(InputFiles files, int pieceBytes, Consumer<Block> blocks, LongConsumer progress) {
        int most = pieceBytes == 0 ? MAX_BYTES + 1 : pieceBytes;
        for (Member file : files.members()) {
            try (InputStream in = new BufferedInputStream(file.open())) {
                long offset = 0;
                for (byte[] bytes = in.readNBytes(most);
                        bytes.length > 0;
                        offset += bytes.length, bytes = in.readNBytes(most)) {
                    if (bytes.length > MAX_BYTES) {
                        throw new Failure(
                                file + ": cut=file takes files of up to 16 MB; cut a longer one with cut=BYTES");
                    }
                    String origin = pieceBytes == 0 ? file.name() : "the block at byte " + offset + " of " + file;
                    blocks.accept(new Block("file", bytes, 1, 0, origin, file.toString()));
                }
            } catch (IOException e) {
                throw new Failure(file + ": " + Failure.reason(e));
            }
            progress.accept(file.fileBytes());
        }
    }
}
