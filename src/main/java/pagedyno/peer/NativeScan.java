package pagedyno.peer;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static pagedyno.kernel.bytes.LittleEndian.putInt;
import static pagedyno.kernel.bytes.LittleEndian.putLong;

import java.lang.foreign.MemorySegment;
import java.util.Map;
import pagedyno.buffer.BufferPool;
import pagedyno.buffer.Descriptors;
import pagedyno.buffer.DropStrategy;
import pagedyno.buffer.ScanDrop;
import pagedyno.buffer.Truncation;
import pagedyno.harness.result.Binding;
import pagedyno.harness.result.Peer;
import pagedyno.peer.binding.JnaLibraries;
import pagedyno.peer.binding.NativeBuffer;

/** The descriptor scan in our own C, {@code src/main/c/scan.c}. Its few matches are rechecked and freed in Java. */
public final class NativeScan extends Peer implements DropStrategy.Factory {
    private static final Map<String, String> LIBRARIES = JnaLibraries.registerBaselines(NativeScan.class);
    private static final int ROOM = 256;

    public NativeScan() {
        super(Binding.JNA, () -> LIBRARIES);
    }

    @Override
    public DropStrategy create(BufferPool pool) {
        MemorySegment hits = pool.arena().allocate(JAVA_INT, 2L * ROOM);
        NativeBuffer relations = new NativeBuffer();
        return truncations -> {
            Truncation[] wanted = ScanDrop.searchable(truncations);
            byte[] packed = new byte[12 * wanted.length];
            for (int i = 0; i < wanted.length; i++) {
                putLong(packed, 12 * i, wanted[i].relation().space());
                putInt(packed, 12 * i + 8, wanted[i].relation().number());
            }
            long list = relations.fill(packed, 0, packed.length);
            Descriptors descriptors = pool.descriptors();
            for (int from = 0, found = ROOM; found == ROOM; ) {
                found = scan_descriptors(
                        descriptors.address(), from, descriptors.count(), list, wanted.length, hits.address(), ROOM);
                for (int hit = 0; hit < found; hit++) {
                    from = hits.getAtIndex(JAVA_INT, 2L * hit) + 1;
                    pool.dropIfCovered(from - 1, wanted[hits.getAtIndex(JAVA_INT, 2L * hit + 1)]);
                }
            }
        };
    }

    private static native int scan_descriptors(
            long descriptors, int from, int end, long relations, int count, long hits, int room);
}
