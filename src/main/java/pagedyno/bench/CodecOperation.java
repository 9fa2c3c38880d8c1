package pagedyno.bench;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import pagedyno.codec.BlockCodec;
import pagedyno.corpus.Block;

/** Compresses every block of a sample, or decompresses those that were kept compressed. */
final class CodecOperation implements Operation {
    private final BlockCodec codec;
    private final boolean compresses;
    private final byte[][] sources;
    private final int[] rawLengths;
    private final byte[] target;
    private long pages;
    private long outputBytes;

    CodecOperation(Implementation<BlockCodec> implementation, boolean compresses, List<Block> sample) {
        this.codec = implementation.create();
        this.compresses = compresses;
        RoundTrip roundTrip = new RoundTrip(implementation);
        List<byte[]> inputs = new ArrayList<>();
        IntStream.Builder lengths = IntStream.builder();
        for (Block block : sample) {
            int length = roundTrip.compress(block.bytes());
            boolean kept = isKept(implementation.name(), block, length);
            outputBytes += kept ? length : block.bytes().length;
            if (compresses || kept) {
                inputs.add(compresses ? block.bytes() : roundTrip.output(length));
                lengths.add(block.bytes().length);
                pages += block.pages();
            }
        }
        sources = inputs.toArray(byte[][]::new);
        rawLengths = lengths.build().toArray();
        target = new byte
                [Arrays.stream(rawLengths)
                        .map(n -> Math.max(n, codec.maxCompressedLength(n)))
                        .max()
                        .orElse(0)];
    }

    /** A copy never shrinks, yet is timed both ways as the limit. */
    static boolean isKept(String impl, Block block, int length) {
        return impl.equals(CodecCatalogue.COPY) || block.isWorthStoringAs(length);
    }

    @Override
    public long run(int from, int to) {
        long sum = 0;
        for (int i = from; i < to; i++) {
            byte[] source = sources[i];
            if (compresses) {
                sum += codec.compress(source, 0, source.length, target, 0);
            } else {
                codec.decompress(source, 0, source.length, target, 0, rawLengths[i]);
            }
            sum += target[0];
        }
        return sum;
    }

    @Override
    public int steps() {
        return sources.length;
    }

    @Override
    public long operations() {
        return pages;
    }

    @Override
    public long inputBytes() {
        return Arrays.stream(rawLengths).asLongStream().sum();
    }

    @Override
    public long outputBytes() {
        return outputBytes;
    }
}
