package pagedyno.kernel.bytes;

import java.util.ConcurrentModificationException;
import java.util.concurrent.atomic.AtomicBoolean;

/** Guards the scratch space of a codec, which two threads at once would corrupt. */
public final class Scratch implements AutoCloseable {
    private final AtomicBoolean inUse = new AtomicBoolean();

    /** Holds it until {@link #close}. */
    public Scratch take() {
        if (!inUse.compareAndSet(false, true)) {
            throw new ConcurrentModificationException(
                    "another thread is using this instance; give each its own, or use BlockCodec.threadSafe");
        }
        return this;
    }

    @Override
    public void close() {
        inUse.setRelease(false);
    }
}
