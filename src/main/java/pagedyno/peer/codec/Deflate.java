package pagedyno.peer.codec;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;
import pagedyno.harness.result.Binding;
import pagedyno.kernel.bytes.Slices;
import pagedyno.peer.binding.PeerCodec;

/** The JDK's zlib. Like the other codecs it writes raw blocks, without a header or a checksum, and it keeps its contexts. */
public final class Deflate extends PeerCodec {
    private final Deflater deflater;
    private final Inflater inflater = new Inflater(true);

    public Deflate(int level) {
        // The JDK does not say which zlib it has.
        super(Binding.JNI, () -> Map.of("zlib", "of JDK " + Runtime.version()));
        deflater = new Deflater(level, true);
    }

    /** Above what zlib's {@code deflateBound} gives for any settings. */
    @Override
    public int maxCompressedLength(int length) {
        return Slices.checkLength(length) + length / 7 + 16;
    }

    @Override
    protected int encode(byte[] source, int from, int length, byte[] target, int to, int room) {
        return deflate(ByteBuffer.wrap(source, from, length), ByteBuffer.wrap(target, to, room));
    }

    @Override
    protected int encode(MemorySegment source, int length, MemorySegment target, int room) {
        return deflate(source.asByteBuffer(), target.asSlice(0, room).asByteBuffer());
    }

    private int deflate(ByteBuffer source, ByteBuffer target) {
        deflater.reset();
        deflater.setInput(source);
        deflater.finish();
        int written = deflater.deflate(target);
        return deflater.finished() ? written : REFUSED;
    }

    @Override
    protected int decode(byte[] source, int from, int length, byte[] target, int to, int room) {
        return inflate(ByteBuffer.wrap(source, from, length), ByteBuffer.wrap(target, to, room));
    }

    @Override
    protected int decode(MemorySegment source, int length, MemorySegment target, int room) {
        return inflate(source.asByteBuffer(), target.asByteBuffer());
    }

    private int inflate(ByteBuffer source, ByteBuffer target) {
        inflater.reset();
        inflater.setInput(source);
        try {
            int restored = inflater.inflate(target);
            return inflater.finished() && !source.hasRemaining() ? restored : CORRUPT;
        } catch (DataFormatException e) {
            return CORRUPT;
        }
    }
}
