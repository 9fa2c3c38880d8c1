package pagedyno.peer;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.function.ToLongFunction;
import pagedyno.chunk.Chunker;
import pagedyno.chunk.FastCdcChunker;
import pagedyno.chunk.RamChunker;
import pagedyno.chunk.cut.ChunkSizes;
import pagedyno.chunk.cut.FastCdcSettings;
import pagedyno.chunk.cut.RamWindow;
import pagedyno.harness.host.Machine;
import pagedyno.harness.result.Binding;
import pagedyno.harness.result.Peer;
import pagedyno.peer.binding.Bundled;
import pagedyno.peer.binding.SystemLibraries;

/** Our own C, {@code fastcdc.c} and {@code ram.c} in {@code src/main/c}, on the heap arrays in place. */
public abstract class NativeChunkers implements ChunkScan, Peer {
    private static final MemorySegment GEAR = Arena.global().allocateFrom(JAVA_LONG, FastCdcSettings.gear());

    private NativeChunkers() {}

    public static ChunkScan fastCdc() {
        MethodHandle scan = SystemLibraries.link(
                Bundled.open(Bundled.BASELINES),
                "fastcdc_scan",
                JAVA_LONG,
                ADDRESS,
                JAVA_INT,
                ADDRESS,
                JAVA_INT,
                JAVA_INT,
                JAVA_INT,
                JAVA_LONG,
                JAVA_LONG);
        return new NativeChunkers() {
            @Override
            public ToLongFunction<byte[]> scanner(int meanSize) {
                FastCdcSettings sizes = new FastCdcSettings(meanSize);
                return with(
                        scan, GEAR, sizes.minSize(), meanSize, sizes.maxSize(), sizes.strictMask(), sizes.looseMask());
            }

            @Override
            public Chunker twin(int meanSize) {
                return new FastCdcChunker(meanSize);
            }
        };
    }

    public static ChunkScan ram() {
        MethodHandle scan = SystemLibraries.link(
                Bundled.open(Bundled.BASELINES), "ram_scan", JAVA_LONG, ADDRESS, JAVA_INT, JAVA_INT, JAVA_INT);
        return new NativeChunkers() {
            @Override
            public ToLongFunction<byte[]> scanner(int meanSize) {
                return with(scan, RamWindow.forMean(meanSize), ChunkSizes.MAX_OVER_MEAN * meanSize);
            }

            @Override
            public Chunker twin(int meanSize) {
                return new RamChunker(meanSize, false);
            }
        };
    }

    /** The choice that {@code ram_scan} makes. */
    public static String ramPath(int meanSize) {
        return RamWindow.forMean(meanSize) >= 32 && Machine.has("avx2") ? "avx2" : "scalar";
    }

    /** One call scans a whole buffer, so its handle need not be a constant. */
    private static ToLongFunction<byte[]> with(MethodHandle scan, Object... settings) {
        MethodHandle call = MethodHandles.insertArguments(scan, 2, settings);
        return data -> {
            try {
                return (long) call.invokeExact(MemorySegment.ofArray(data), data.length);
            } catch (Throwable e) {
                throw new IllegalStateException(e);
            }
        };
    }

    @Override
    public Binding binding() {
        return Binding.FFM;
    }

    @Override
    public Map<String, String> libraries() {
        return Map.of("compiler", Bundled.version(Bundled.BASELINES));
    }
}
