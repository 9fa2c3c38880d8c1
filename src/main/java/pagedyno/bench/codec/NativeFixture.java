package pagedyno.bench.codec;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;
import pagedyno.codec.BlockCodec;
import pagedyno.harness.suite.Implementation;
import pagedyno.input.corpus.Block;

/** The same sample, copied out of the heap. Each output is copied back, and checked there. */
public final class NativeFixture extends CodecFixture {
    /** For each step, what the codec reads: the page to compress, or the block to restore. */
    public final MemorySegment[] sources = new MemorySegment[raw.length];

    /** For each step, the start of one buffer, in the length that the codec may write. */
    public final MemorySegment[] targets = new MemorySegment[raw.length];

    private final Arena arena = Arena.ofAuto();
    private final MemorySegment buffer = arena.allocate(target.length, 64);

    public NativeFixture(Implementation<BlockCodec> codec, boolean compresses, List<Block> sample) {
        super(codec, compresses, sample);
    }

    @Override
    public void prepare(List<Optional<byte[]>> knownOutputs) {
        super.prepare(knownOutputs);
        for (int step = 0; step < sources.length; step++) {
            sources[step] = arena.allocateFrom(JAVA_BYTE, compresses ? raw[step] : compressed[step]);
            targets[step] = compresses ? buffer : buffer.asSlice(0, rawLengths[step]);
        }
    }

    @Override
    public long touch(int step) {
        long sum = 0;
        for (long at = 0; at < sources[step].byteSize(); at += 64) {
            sum += sources[step].get(JAVA_BYTE, at);
        }
        return sum;
    }

    @Override
    public void spoil(int step) {
        super.spoil(step);
        buffer.copyFrom(MemorySegment.ofArray(target));
    }

    @Override
    public void check(int step, long result) {
        MemorySegment.ofArray(target).copyFrom(buffer);
        super.check(step, result);
    }
}
