package pagedyno.codec;

import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.function.Supplier;

/** Lends each call an instance of its own. */
final class PooledCodec implements BlockCodec {
    private final Pool<BlockCodec> pool;

    PooledCodec(Supplier<? extends BlockCodec> maker) {
        pool = new Pool<>(maker);
        pool.giveBack(Objects.requireNonNull(maker.get(), "the maker gave no codec"));
    }

    @Override
    public int maxCompressedLength(int length) {
        BlockCodec codec = pool.borrow();
        try {
            return codec.maxCompressedLength(length);
        } finally {
            pool.giveBack(codec);
        }
    }

    @Override
    public int compress(byte[] source, int sourceOffset, int sourceLength, byte[] target, int targetOffset) {
        BlockCodec codec = pool.borrow();
        try {
            return codec.compress(source, sourceOffset, sourceLength, target, targetOffset);
        } finally {
            pool.giveBack(codec);
        }
    }

    @Override
    public void decompress(
            byte[] source, int sourceOffset, int sourceLength, byte[] target, int targetOffset, int targetLength) {
        BlockCodec codec = pool.borrow();
        try {
            codec.decompress(source, sourceOffset, sourceLength, target, targetOffset, targetLength);
        } finally {
            pool.giveBack(codec);
        }
    }

    @Override
    public int compress(MemorySegment source, MemorySegment target) {
        BlockCodec codec = pool.borrow();
        try {
            return codec.compress(source, target);
        } finally {
            pool.giveBack(codec);
        }
    }

    @Override
    public void decompress(MemorySegment source, MemorySegment target) {
        BlockCodec codec = pool.borrow();
        try {
            codec.decompress(source, target);
        } finally {
            pool.giveBack(codec);
        }
    }
}
