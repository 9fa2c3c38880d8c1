package pagedyno.buffer;

import java.util.List;
import pagedyno.kernel.bytes.Kernels;

/**
 * Scans a packed array that has a 16-bit fingerprint of each buffer's relation: 2 bytes a buffer in place of 64. It
 * needs no relation size, so it would work on a primary too, and it adds one unlocked store to a replacement.
 */
public final class VectorDrop implements DropStrategy {
    /** Up to this many relations get a vector pass each; for more, one scalar pass against a set is faster. */
    private static final int PASSES = 16;

    private final Kernels kernels = Kernels.vector();
    private final BufferPool pool;

    /** A free buffer keeps its last fingerprint, which costs a false match at most. */
    private final short[] fingerprints;

    /** By fingerprint: the first of a batch's relations that has it, plus one. */
    private final int[] firstWith = new int[1 << 16];

    public VectorDrop(BufferPool pool) {
        this.pool = pool;
        fingerprints = new short[pool.descriptors().count()];
    }

    @Override
    public void gained(int buffer, long space, long file) {
        fingerprints[buffer] = fingerprint(space, (int) file);
    }

    @Override
    public void drop(List<Truncation> truncations) {
        if (truncations.size() > PASSES) {
            dropMany(truncations);
            return;
        }
        int end = fingerprints.length;
        for (int i = 0; i < truncations.size(); i++) {
            short wanted = fingerprint(truncations.get(i));
            for (int buffer = 0; (buffer = kernels.indexOf(fingerprints, buffer, end, wanted)) < end; buffer++) {
                pool.dropIfCovered(buffer, truncations.get(i));
            }
        }
    }

    private void dropMany(List<Truncation> truncations) {
        int[] nextWithSame = new int[truncations.size()];
        for (int i = 0; i < nextWithSame.length; i++) {
            int slot = (char) fingerprint(truncations.get(i));
            nextWithSame[i] = firstWith[slot];
            firstWith[slot] = i + 1;
        }
        for (int buffer = 0; (buffer = nextWanted(buffer)) < fingerprints.length; buffer++) {
            for (int i = firstWith[(char) fingerprints[buffer]]; i != 0; i = nextWithSame[i - 1]) {
                pool.dropIfCovered(buffer, truncations.get(i - 1));
            }
        }
        truncations.forEach(truncation -> firstWith[(char) fingerprint(truncation)] = 0);
    }

    private int nextWanted(int from) {
        int buffer = from;
        while (buffer < fingerprints.length && firstWith[(char) fingerprints[buffer]] == 0) {
            buffer++;
        }
        return buffer;
    }

    private static short fingerprint(Truncation truncation) {
        return fingerprint(truncation.relation().space(), truncation.relation().number());
    }

    /** Numbers are handed out in sequence, so within a database 65,536 neighbours never collide. */
    private static short fingerprint(long space, int number) {
        return (short) (number + ((space * 0x9E3779B97F4A7C15L) >>> 48));
    }
}
