package pagedyno.peer.delta;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static pagedyno.kernel.bytes.LittleEndian.putInt;
import static pagedyno.peer.binding.SystemLibraries.ZSTD;
import static pagedyno.peer.binding.SystemLibraries.at;
import static pagedyno.peer.binding.SystemLibraries.link;

import java.lang.invoke.MethodHandle;
import pagedyno.codec.CorruptInputException;
import pagedyno.delta.DeltaCodec;
import pagedyno.delta.TupleBody;
import pagedyno.harness.result.Binding;
import pagedyno.harness.result.Peer;
import pagedyno.peer.binding.SystemLibraries;

/**
 * The system's libzstd at level 1, with the old body as its dictionary and with kept contexts. Its one-shot call spares
 * building a dictionary object for each tuple, which zstd-jni cannot. The frame's constant magic number is left out.
 */
public final class ZstdDelta extends Peer implements DeltaCodec {
    private static final int LEVEL = 1;
    private static final int MAGIC = 0xFD2FB528;
    private static final MethodHandle COMPRESS = link(
            ZSTD,
            "ZSTD_compress_usingDict",
            JAVA_LONG,
            JAVA_LONG,
            ADDRESS,
            JAVA_LONG,
            ADDRESS,
            JAVA_LONG,
            ADDRESS,
            JAVA_LONG,
            JAVA_INT);
    private static final MethodHandle DECOMPRESS = link(
            ZSTD,
            "ZSTD_decompress_usingDict",
            JAVA_LONG,
            JAVA_LONG,
            ADDRESS,
            JAVA_LONG,
            ADDRESS,
            JAVA_LONG,
            ADDRESS,
            JAVA_LONG);

    private final byte[] frame = new byte[DeltaCodec.maxEncodedLength(TupleBody.MAX_LENGTH)];

    /** They live as long as the JVM. */
    private final long compressor = create("ZSTD_createCCtx");

    private final long decompressor = create("ZSTD_createDCtx");

    public ZstdDelta() {
        super(Binding.FFM, SystemLibraries::zstdVersion);
    }

    private static long create(String function) {
        return (long) SystemLibraries.call(link(ZSTD, function, JAVA_LONG));
    }

    @Override
    public int encode(TupleBody old, TupleBody updated, byte[] target, int targetOffset, int limit) {
        int length;
        try {
            length = (int) (long) COMPRESS.invokeExact(
                            compressor,
                            at(frame, 0),
                            (long) frame.length,
                            at(updated.bytes(), updated.offset()),
                            (long) updated.length(),
                            at(old.bytes(), old.offset()),
                            (long) old.length(),
                            LEVEL)
                    - Integer.BYTES;
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
        if (length < 0 || length >= Math.min(limit, updated.length())) {
            return REFUSED;
        }
        System.arraycopy(frame, Integer.BYTES, target, targetOffset, length);
        return length;
    }

    @Override
    public void decode(TupleBody old, byte[] delta, int deltaOffset, int deltaLength, TupleBody updated) {
        if (deltaLength > TupleBody.MAX_LENGTH) {
            throw new CorruptInputException("the delta is longer than any tuple", 0);
        }
        putInt(frame, 0, MAGIC);
        System.arraycopy(delta, deltaOffset, frame, Integer.BYTES, deltaLength);
        long length;
        try {
            length = (long) DECOMPRESS.invokeExact(
                    decompressor,
                    at(updated.bytes(), updated.offset()),
                    (long) updated.length(),
                    at(frame, 0),
                    (long) deltaLength + Integer.BYTES,
                    at(old.bytes(), old.offset()),
                    (long) old.length());
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
        if (length != updated.length()) {
            throw new CorruptInputException("libzstd rejects the delta", 0);
        }
    }
}
