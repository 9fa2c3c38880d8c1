package pagedyno.codec;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import pagedyno.codec.columnar.PageFastCodec;
import pagedyno.codec.columnar.PageSmallCodec;
import pagedyno.codec.lz4.Lz4Codec;
import pagedyno.codec.pglz.PglzCodec;
import pagedyno.codec.snappy.SnappyCodec;
import pagedyno.delta.DeltaCodec;
import pagedyno.delta.MaskDelta;
import pagedyno.delta.TupleBody;
import pagedyno.kernel.bytes.Processor;

/** Runs in another JVM with the library's jar, and prints the path that it takes there and a digest of all that it writes. */
final class PathProbe {
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private final List<BlockCodec> codecs =
            List.of(new PageFastCodec(), new Lz4Codec(), new SnappyCodec(), new PageSmallCodec(), new PglzCodec());
    private final DeltaCodec delta = new MaskDelta();
    private final byte[] packed = new byte[1 << 18];
    private final byte[] restored = new byte[1 << 18];
    private final CRC32C written = new CRC32C();

    /** Returns the arguments of a JVM that probes these blocks. */
    static List<String> arguments(byte[][] blocks, Path folder) throws IOException {
        try (ObjectOutputStream out = new ObjectOutputStream(Files.newOutputStream(folder.resolve("blocks")))) {
            out.writeObject(blocks);
        }
        return List.of(
                "-cp",
                "target/pagedyno-library.jar:target/test-classes",
                PathProbe.class.getName(),
                folder + "/blocks");
    }

    /** With a second argument it goes on until a pass allocates nothing, and prints what the last one did. */
    public static void main(String[] arguments) throws IOException, ClassNotFoundException {
        try (ObjectInputStream in = new ObjectInputStream(Files.newInputStream(Path.of(arguments[0])))) {
            byte[][] blocks = (byte[][]) in.readObject();
            PathProbe probe = new PathProbe();
            String digest = probe.digest(blocks);
            System.out.println(
                    Processor.path() + " " + digest + (arguments.length > 1 ? " " + probe.allocation(blocks) : ""));
        }
    }

    String digest(byte[][] blocks) {
        pass(blocks, codecs);
        for (int i = 1; i < blocks.length; i++) {
            int length = Stream.of(blocks[i - 1].length, blocks[i].length, 40 + i)
                    .min(Integer::compare)
                    .orElseThrow();
            TupleBody old = new TupleBody(blocks[i - 1], 0, length, 0);
            TupleBody updated = new TupleBody(Arrays.copyOf(blocks[i], length), 0, length, 0);
            int size = delta.encode(old, updated, packed, 0, Integer.MAX_VALUE);
            if (size != DeltaCodec.REFUSED) {
                delta.decode(old, packed, 0, size, new TupleBody(restored, 0, length, updated.prelude()));
                accept(updated.bytes(), size);
            }
        }
        return Long.toHexString(written.getValue());
    }

    private void pass(byte[][] blocks, List<BlockCodec> some) {
        for (byte[] block : blocks) {
            for (int i = 0; i < some.size(); i++) {
                int size = some.get(i).compress(block, 0, block.length, packed, 0);
                if (size != BlockCodec.REFUSED) {
                    some.get(i).decompress(packed, 0, size, restored, 0, block.length);
                    accept(block, size);
                }
            }
        }
    }

    private void accept(byte[] input, int size) {
        if (!Arrays.equals(input, 0, input.length, restored, 0, input.length)) {
            throw new AssertionError("a block came back wrong");
        }
        written.update(packed, 0, size);
    }

    private long allocation(byte[][] blocks) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        List<BlockCodec> withVectors = codecs.subList(0, 3);
        long bytes = 1;
        for (long end = System.nanoTime() + PATIENCE.toNanos(); bytes > 0 && System.nanoTime() < end; ) {
            long before = threads.getCurrentThreadAllocatedBytes();
            pass(blocks, withVectors);
            bytes = threads.getCurrentThreadAllocatedBytes() - before;
        }
        return bytes;
    }
}
