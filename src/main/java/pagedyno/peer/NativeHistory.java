package pagedyno.peer;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Map;
import java.util.Objects;
import pagedyno.harness.result.Binding;
import pagedyno.harness.result.Peer;
import pagedyno.kernel.history.MatchFinder;
import pagedyno.peer.binding.JnaLibraries;

/** pglz's history loop in our own C, {@code src/main/c/history.c}. */
public final class NativeHistory extends Peer implements MatchFinder.Factory {
    private static final Map<String, String> LIBRARIES = JnaLibraries.registerBaselines(NativeHistory.class);

    public NativeHistory() {
        super(Binding.JNA, () -> LIBRARIES);
    }

    @Override
    public MatchFinder create(int bits, boolean stamped) {
        Objects.checkIndex(bits, 17);
        MemorySegment history = Arena.ofAuto().allocate(history_size(), 64);
        MemorySegment window = Arena.ofAuto().allocate(MatchFinder.MAX_BLOCK, 64);
        return new MatchFinder() {
            @Override
            public void insert(byte[] block) {
                MemorySegment.copy(block, 0, window, JAVA_BYTE, 0, block.length);
                history_insert(history.address(), window.address(), block.length, bits, stamped ? 1 : 0);
            }

            @Override
            public long match() {
                return history_match(history.address(), window.address());
            }

            // Reads the length and the links at the head of the C's struct.
            @Override
            public int[] ranks() {
                int[] ranks = new int[history.get(JAVA_INT, 0)];
                for (int at = 0; at < ranks.length; at++) {
                    int link = history.get(ValueLayout.JAVA_CHAR, 8 + 2L * at);
                    ranks[at] = link == 0 ? 0 : ranks[link - 1] + 1;
                }
                return ranks;
            }
        };
    }

    private static native int history_size();

    private static native void history_insert(long history, long block, int length, int bits, int stamped);

    private static native long history_match(long history, long block);
}
