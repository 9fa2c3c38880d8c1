package pagedyno.peer;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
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
public final class NativeChunkers extends Peer implements ChunkScan {
    private static final MemorySegment GEAR = Arena.global().allocateFrom(JAVA_LONG, FastCdcSettings.gear());

    private final MethodHandle scan;
    private final IntFunction<List<Object>> settings;
    private final IntFunction<Chunker> twins;

    /** The function takes a buffer, its length, and then the settings for a mean size. */
    private NativeChunkers(
            String function, FunctionDescriptor type, IntFunction<List<Object>> settings, IntFunction<Chunker> twins) {
        super(Binding.FFM, () -> Map.of("compiler", Bundled.version(Bundled.BASELINES)));
        scan = SystemLibraries.link(Bundled.open(Bundled.BASELINES), function, type);
        this.settings = settings;
        this.twins = twins;
    }

    public static ChunkScan fastCdc() {
        return new NativeChunkers(
                "fastcdc_scan",
                FunctionDescriptor.of(
                        JAVA_LONG, ADDRESS, JAVA_INT, ADDRESS, JAVA_INT, JAVA_INT, JAVA_INT, JAVA_LONG, JAVA_LONG),
                mean -> {
                    FastCdcSettings sizes = new FastCdcSettings(mean);
                    return List.of(GEAR, sizes.minSize(), mean, sizes.maxSize(), sizes.strictMask(), sizes.looseMask());
                },
                mean -> new FastCdcChunker(mean));
    }

    public static ChunkScan ram() {
        return new NativeChunkers(
                "ram_scan",
                FunctionDescriptor.of(JAVA_LONG, ADDRESS, JAVA_INT, JAVA_INT, JAVA_INT),
                mean -> List.of(RamWindow.forMean(mean), ChunkSizes.MAX_OVER_MEAN * mean),
                mean -> new RamChunker(mean, false));
    }

    /** The choice that {@code ram_scan} makes. */
    public static String ramPath(int meanSize) {
        return RamWindow.forMean(meanSize) >= 32 && Machine.has("avx2") ? "avx2" : "scalar";
    }

    /** One call scans a whole buffer, so its handle need not be a constant. */
    @Override
    public ToLongFunction<byte[]> scanner(int meanSize) {
        MethodHandle call =
                MethodHandles.insertArguments(scan, 2, settings.apply(meanSize).toArray());
        return data -> {
            try {
                return (long) call.invokeExact(MemorySegment.ofArray(data), data.length);
            } catch (Throwable e) {
                throw new IllegalStateException(e);
            }
        };
    }

    @Override
    public Chunker twin(int meanSize) {
        return twins.apply(meanSize);
    }
}
