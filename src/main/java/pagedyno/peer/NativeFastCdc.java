package pagedyno.peer;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.function.LongSupplier;
import pagedyno.chunk.Chunker;
import pagedyno.chunk.FastCdcChunker;
import pagedyno.chunk.cut.FastCdcSettings;
import pagedyno.result.Binding;

/** FastCDC in our own C, {@code src/main/c/fastcdc.c}. The data is copied to native memory before any timing. */
public final class NativeFastCdc implements ChunkScan, Peer {
    private static final Map<String, String> LIBRARIES = JnaLibraries.registerBaselines(NativeFastCdc.class);
    private static final MemorySegment GEAR = Arena.global().allocateFrom(JAVA_LONG, FastCdcSettings.gear());

    @Override
    public LongSupplier prepare(byte[] data, int meanSize) {
        FastCdcSettings settings = new FastCdcSettings(meanSize);
        MemorySegment copy = Arena.ofAuto().allocateFrom(JAVA_BYTE, data);
        return () -> fastcdc_scan(
                copy.address(),
                (int) copy.byteSize(),
                GEAR.address(),
                settings.minSize(),
                meanSize,
                settings.maxSize(),
                settings.strictMask(),
                settings.looseMask());
    }

    @Override
    public Chunker chunker(int meanSize) {
        return new FastCdcChunker(meanSize);
    }

    @Override
    public Binding binding() {
        return Binding.JNA;
    }

    @Override
    public Map<String, String> libraries() {
        return LIBRARIES;
    }

    private static native long fastcdc_scan(
            long data, int length, long gear, int min, int normal, int max, long strict, long loose);
}
