package pagedyno.peer.delta;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static pagedyno.peer.binding.SystemLibraries.LZ4;
import static pagedyno.peer.binding.SystemLibraries.at;
import static pagedyno.peer.binding.SystemLibraries.link;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Objects;
import pagedyno.codec.CorruptInputException;
import pagedyno.delta.DeltaCodec;
import pagedyno.delta.TupleBody;
import pagedyno.harness.result.Binding;
import pagedyno.harness.result.Peer;
import pagedyno.peer.binding.SystemLibraries;

/** The system's liblz4 with the old body as its dictionary. Both bodies lie side by side, which is its fastest mode. */
public final class Lz4Delta extends Peer implements DeltaCodec {
    /** More than {@code sizeof(LZ4_stream_t)}. Zeros are a valid state. */
    private static final int STREAM_BYTES = 1 << 15;

    /** Up to here it is cheaper to compress the old body as a first block than to clear the table for a dictionary. */
    private static final int SHORT_BODY = 320;

    private static final MethodHandle RESET = link(LZ4, "LZ4_resetStream_fast", JAVA_INT, ADDRESS);
    private static final MethodHandle LOAD = link(LZ4, "LZ4_loadDict", JAVA_INT, ADDRESS, JAVA_LONG, JAVA_INT);
    private static final MethodHandle COMPRESS = link(
            LZ4, "LZ4_compress_fast_continue", JAVA_INT, ADDRESS, JAVA_LONG, ADDRESS, JAVA_INT, JAVA_INT, JAVA_INT);
    private static final MethodHandle DECOMPRESS = link(
            LZ4, "LZ4_decompress_safe_usingDict", JAVA_INT, ADDRESS, ADDRESS, JAVA_INT, JAVA_INT, ADDRESS, JAVA_INT);

    private final MemorySegment stream = Arena.ofAuto().allocate(STREAM_BYTES, 64);

    /** The stream points into it between two calls, so it cannot be on the heap. */
    private final MemorySegment window = Arena.ofAuto().allocate(2L * TupleBody.MAX_LENGTH, 64);

    private final MemorySegment discarded = Arena.ofAuto().allocate(SystemLibraries.lz4Bound(SHORT_BODY));

    public Lz4Delta() {
        super(Binding.FFM, SystemLibraries::lz4Version);
    }

    @Override
    public int encode(TupleBody old, TupleBody updated, byte[] target, int targetOffset, int limit) {
        int room = DeltaCodec.maxEncodedLength(updated.length());
        Objects.checkFromIndexSize(targetOffset, room, target.length);
        MemorySegment.copy(old.bytes(), old.offset(), window, JAVA_BYTE, 0, old.length());
        MemorySegment.copy(updated.bytes(), updated.offset(), window, JAVA_BYTE, old.length(), updated.length());
        try {
            if (old.length() <= SHORT_BODY) {
                var _ = (int) RESET.invokeExact(stream);
                var _ = (int) COMPRESS.invokeExact(
                        stream, window.address(), discarded, old.length(), (int) discarded.byteSize(), 1);
            } else {
                var _ = (int) LOAD.invokeExact(stream, window.address(), old.length());
            }
            int length = (int) COMPRESS.invokeExact(
                    stream, window.address() + old.length(), at(target, targetOffset), updated.length(), room, 1);
            return length > 0 && length < Math.min(limit, updated.length()) ? length : REFUSED;
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void decode(TupleBody old, byte[] delta, int deltaOffset, int deltaLength, TupleBody updated) {
        Objects.checkFromIndexSize(deltaOffset, deltaLength, delta.length);
        int length;
        try {
            length = (int) DECOMPRESS.invokeExact(
                    at(delta, deltaOffset),
                    at(updated.bytes(), updated.offset()),
                    deltaLength,
                    updated.length(),
                    at(old.bytes(), old.offset()),
                    old.length());
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
        if (length != updated.length()) {
            throw new CorruptInputException("liblz4 rejects the delta", 0);
        }
    }
}
