package pagedyno.peer;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.Map;
import java.util.function.ToLongFunction;
import pagedyno.chunk.Chunker;
import pagedyno.chunk.FastCdcChunker;
import pagedyno.chunk.RamChunker;
import pagedyno.chunk.cut.ChunkSizes;
import pagedyno.chunk.cut.FastCdcSettings;
import pagedyno.chunk.cut.RamWindow;
import pagedyno.result.Binding;

/** Our own C, {@code fastcdc.c} and {@code ram.c} in {@code src/main/c}, on the heap arrays in place. */
public enum NativeChunkers implements ChunkScan, Peer {
    FAST_CDC {
        @Override
        public ToLongFunction<byte[]> scanner(int meanSize) {
            FastCdcSettings settings = new FastCdcSettings(meanSize);
            return data -> {
                try {
                    return (long) FAST_CDC_SCAN.invokeExact(
                            MemorySegment.ofArray(data),
                            data.length,
                            GEAR,
                            settings.minSize(),
                            meanSize,
                            settings.maxSize(),
                            settings.strictMask(),
                            settings.looseMask());
                } catch (Throwable e) {
                    throw new IllegalStateException(e);
                }
            };
        }

        @Override
        public Chunker twin(int meanSize) {
            return new FastCdcChunker(meanSize);
        }
    },

    RAM {
        @Override
        public ToLongFunction<byte[]> scanner(int meanSize) {
            int window = RamWindow.forMean(meanSize);
            return data -> {
                try {
                    return (long) RAM_SCAN.invokeExact(
                            MemorySegment.ofArray(data), data.length, window, ChunkSizes.MAX_OVER_MEAN * meanSize);
                } catch (Throwable e) {
                    throw new IllegalStateException(e);
                }
            };
        }

        @Override
        public Chunker twin(int meanSize) {
            return new RamChunker(meanSize, false);
        }
    };

    private static final SymbolLookup LIBRARY = Bundled.open(Bundled.BASELINES);
    private static final MethodHandle FAST_CDC_SCAN = SystemLibraries.link(
            LIBRARY,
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
    private static final MethodHandle RAM_SCAN =
            SystemLibraries.link(LIBRARY, "ram_scan", JAVA_LONG, ADDRESS, JAVA_INT, JAVA_INT, JAVA_INT);
    private static final MemorySegment GEAR = Arena.global().allocateFrom(JAVA_LONG, FastCdcSettings.gear());

    @Override
    public Binding binding() {
        return Binding.FFM;
    }

    @Override
    public Map<String, String> libraries() {
        return Map.of("cc", Bundled.version(Bundled.BASELINES));
    }
}
