package pagedyno.bench.codec;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.Fixture;

/** The sample of a {@link CodecFixture}, copied out of the heap. Each output is copied back, and checked there. */
public final class NativeFixture implements Fixture {
    /** For each step, what the codec reads: the page to compress, or the block to restore. */
    public final MemorySegment[] sources;

    /** For each step, the start of one buffer, in the length that the codec may write. */
    public final MemorySegment[] targets;

    private final CodecFixture heap;
    private final boolean compresses;
    private final Arena arena = Arena.ofAuto();
    private final MemorySegment target;

    public NativeFixture(CodecFixture heap, boolean compresses) {
        this.heap = heap;
        this.compresses = compresses;
        sources = new MemorySegment[heap.steps()];
        targets = new MemorySegment[heap.steps()];
        target = arena.allocate(heap.target.length, 64);
    }

    @Override
    public void prepare(@Nullable Fixture sibling) {
        heap.prepare(sibling instanceof NativeFixture other ? other.heap : sibling);
        for (int step = 0; step < sources.length; step++) {
            sources[step] = arena.allocateFrom(JAVA_BYTE, compresses ? heap.raw[step] : heap.compressed[step]);
            targets[step] = compresses ? target : target.asSlice(0, heap.rawLengths[step]);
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
        heap.spoil(step);
        target.copyFrom(MemorySegment.ofArray(heap.target));
    }

    @Override
    public void check(int step, long result) {
        MemorySegment.ofArray(heap.target).copyFrom(target);
        heap.check(step, result);
    }

    @Override
    public int steps() {
        return heap.steps();
    }

    @Override
    public boolean has(int step) {
        return heap.has(step);
    }

    @Override
    public long operations(int step) {
        return heap.operations(step);
    }

    @Override
    public long inputBytes(int step) {
        return heap.inputBytes(step);
    }

    @Override
    public String origin(int step) {
        return heap.origin(step);
    }

    @Override
    public String kind(int step) {
        return heap.kind(step);
    }

    @Override
    public byte[] evidence(int step) {
        return heap.evidence(step);
    }

    @Override
    public void checkPass() {
        heap.checkPass();
    }

    @Override
    public Output output() {
        return heap.output();
    }
}
