package pagedyno.buffer;

import java.util.List;

/** PostgreSQL 14's rule: look up fewer blocks than NBuffers / 32, and scan for more. */
public final class ThresholdDrop implements DropStrategy {
    private final DropStrategy lookup;
    private final DropStrategy scan;
    private final int threshold;

    public ThresholdDrop(BufferPool pool) {
        lookup = new LookupDrop(pool);
        scan = new ScanDrop(pool);
        threshold = pool.descriptors().count() / 32;
    }

    @Override
    public void drop(List<Truncation> truncations) {
        long blocks = 0;
        for (int i = 0; i < truncations.size(); i++) {
            blocks += truncations.get(i).blocks();
        }
        (blocks < threshold ? lookup : scan).drop(truncations);
    }
}
