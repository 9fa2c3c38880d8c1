package pagedyno.buffer;

import java.util.List;

/** A way to find the buffers of relations. One thread drops; any may replace buffers meanwhile. */
public interface DropStrategy {
    /** Hands every buffer that may hold one of the blocks to {@link BufferPool#dropIfCovered}. */
    void drop(List<Truncation> truncations);

    /** A buffer gets a tag. What a strategy does here, it adds to every replacement. */
    default void gained(int buffer, long space, long file) {}

    default void lost(int buffer, long space, long file) {}

    interface Factory {
        DropStrategy create(BufferPool pool);
    }
}
