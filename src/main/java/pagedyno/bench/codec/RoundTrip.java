package pagedyno.bench.codec;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import pagedyno.codec.BlockCodec;
import pagedyno.harness.host.Watchdog;
import pagedyno.harness.result.Failure;
import pagedyno.harness.suite.Implementation;
import pagedyno.harness.suite.row.Outputs;
import pagedyno.input.corpus.Block;

/** Compresses blocks, and proves each result before it counts. Every slice lies at an odd offset, between guard bytes. */
public final class RoundTrip {
    private final Implementation<BlockCodec> entry;
    private final BlockCodec encoder;
    private final List<BlockCodec> decoders = new ArrayList<>();
    private final GuardedSlice source = new GuardedSlice(67);
    private final GuardedSlice compressed = new GuardedSlice(69);
    private final GuardedSlice restored = new GuardedSlice(71);

    /** The decoder is another instance, so a codec cannot pass by remembering its input. */
    public RoundTrip(Implementation<BlockCodec> codec) {
        entry = codec;
        encoder = codec.create();
        decoders.add(codec.create());
    }

    void alsoDecodeWith(BlockCodec decoder) {
        decoders.add(decoder);
    }

    /** Returns the compressed length, or a refusal. */
    public int compress(Block block) {
        byte[] input = block.bytes();
        return Watchdog.check(entry.name(), block.origin(), input, () -> {
            int room = room(input.length);
            System.arraycopy(input, 0, source.resize(input.length), source.offset, input.length);
            int length = encoder.compress(
                    source.bytes(), source.offset, input.length, compressed.resize(room), compressed.offset);
            compressed.checkGuards();
            source.checkGuards();
            if (!Arrays.equals(input, 0, input.length, source.bytes(), source.offset, source.offset + input.length)) {
                throw new Failure("it changed its input");
            }
            if (length < BlockCodec.REFUSED || length > room) {
                throw new Failure("it returned the length " + length + ", with room for " + room);
            }
            if (length != BlockCodec.REFUSED) {
                checkDecodes(compressed.bytes(), compressed.offset, length, input);
            }
            return length;
        });
    }

    int room(int length) {
        return encoder.maxCompressedLength(length);
    }

    /** By the server's rule; but a baseline never shrinks, and is timed both ways as the limit. */
    boolean keeps(Block block, int length) {
        return entry.has(Implementation.Origin.BASELINE) || block.isWorthStoringAs(length);
    }

    /** Returns a copy of what the last call wrote. */
    byte[] output(int length) {
        return Arrays.copyOfRange(compressed.bytes(), compressed.offset, compressed.offset + length);
    }

    void checkDecodes(byte[] block, int offset, int length, byte[] input) {
        for (BlockCodec decoder : decoders) {
            Outputs.spoil(input, 0, input.length, restored.resize(input.length), restored.offset);
            decoder.decompress(block, offset, length, restored.bytes(), restored.offset, input.length);
            restored.checkGuards();
            Outputs.check(input, 0, input.length, restored.bytes(), restored.offset);
        }
    }
}
