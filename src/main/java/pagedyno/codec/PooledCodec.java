package pagedyno.codec;

import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lends each call an instance of its own. Where more calls run at once than the pool holds, it makes more and drops them. */
final class PooledCodec implements BlockCodec {
    /** So many references fill a cache line, which two threads should not share. */
    private static final int SPACING = 16;

    private final int slots = 2 * Runtime.getRuntime().availableProcessors();
    private final AtomicReferenceArray<@Nullable BlockCodec> idle = new AtomicReferenceArray<>(slots * SPACING);
    private final Supplier<? extends BlockCodec> maker;

    PooledCodec(Supplier<? extends BlockCodec> maker) {
        this.maker = maker;
        giveBack(Objects.requireNonNull(maker.get(), "the maker gave no codec"));
    }

    /** A thread starts at a slot of its own, and so mostly finds the instance that its core has in cache. */
    private int slot(int attempt) {
        return Math.floorMod(Thread.currentThread().threadId() + attempt, slots) * SPACING;
    }

    private BlockCodec borrow() {
        for (int attempt = 0; attempt < slots; attempt++) {
            int slot = slot(attempt);
            BlockCodec codec = idle.get(slot);
            if (codec != null && idle.compareAndSet(slot, codec, null)) {
                return codec;
            }
        }
        return maker.get();
    }

    private void giveBack(BlockCodec codec) {
        int attempt = 0;
        while (attempt < slots && !idle.compareAndSet(slot(attempt), null, codec)) {
            attempt++;
        }
    }

    @Override
    public int maxCompressedLength(int length) {
        BlockCodec codec = borrow();
        try {
            return codec.maxCompressedLength(length);
        } finally {
            giveBack(codec);
        }
    }

    @Override
    public int compress(byte[] source, int sourceOffset, int sourceLength, byte[] target, int targetOffset) {
        BlockCodec codec = borrow();
        try {
            return codec.compress(source, sourceOffset, sourceLength, target, targetOffset);
        } finally {
            giveBack(codec);
        }
    }

    @Override
    public void decompress(
            byte[] source, int sourceOffset, int sourceLength, byte[] target, int targetOffset, int targetLength) {
        BlockCodec codec = borrow();
        try {
            codec.decompress(source, sourceOffset, sourceLength, target, targetOffset, targetLength);
        } finally {
            giveBack(codec);
        }
    }

    @Override
    public int compress(MemorySegment source, MemorySegment target) {
        BlockCodec codec = borrow();
        try {
            return codec.compress(source, target);
        } finally {
            giveBack(codec);
        }
    }

    @Override
    public void decompress(MemorySegment source, MemorySegment target) {
        BlockCodec codec = borrow();
        try {
            codec.decompress(source, target);
        } finally {
            giveBack(codec);
        }
    }
}
