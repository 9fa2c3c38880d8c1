package pagedyno.bench.codec;

import static pagedyno.harness.suite.Choice.Level.COUNTED;
import static pagedyno.harness.suite.Choice.Level.QUICK;
import static pagedyno.harness.suite.Choice.Level.TIMED;

import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import pagedyno.bench.PageInput;
import pagedyno.codec.BlockCodec;
import pagedyno.codec.CopyCodec;
import pagedyno.codec.columnar.PageFastCodec;
import pagedyno.codec.columnar.PageSmallCodec;
import pagedyno.codec.lz4.Lz4Codec;
import pagedyno.codec.pglz.PglzCodec;
import pagedyno.codec.pglz.PglzFastCodec;
import pagedyno.codec.snappy.SnappyCodec;
import pagedyno.harness.host.Digests;
import pagedyno.harness.result.Binding;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Lists;
import pagedyno.harness.suite.Catalogue;
import pagedyno.harness.suite.Choice;
import pagedyno.harness.suite.Implementation;
import pagedyno.harness.suite.Parameter;
import pagedyno.input.corpus.Shapes;
import pagedyno.kernel.bytes.Processor;
import pagedyno.peer.SharedCodec;
import pagedyno.peer.binding.Bundled;
import pagedyno.peer.codec.Aircompressor;
import pagedyno.peer.codec.Deflate;
import pagedyno.peer.codec.FfmCodec;
import pagedyno.peer.codec.Lz4Jna;
import pagedyno.peer.codec.Lz4Native;
import pagedyno.peer.codec.PglzNative;
import pagedyno.peer.codec.SnappyNative;
import pagedyno.peer.codec.ZstdNative;
import pagedyno.peer.users.UsersCodec;
import pagedyno.peer.users.UsersLibrary;

/** The page codecs. */
public final class CodecCatalogue {
    public static final String COMPRESS = "compress";
    public static final String DECOMPRESS = "decompress";
    public static final String COPY = "copy";
    public static final String PGLZ = "pglz-native";
    public static final String LZ4 = "lz4-native";
    private static final String SYSTEM_LZ4 = "lz4-ffm";
    private static final String PGLZ_IN_PLACE = "pglz-ffm";
    public static final String SNAPPY = "snappy-native";
    private static final String ZSTD = "zstd3-native";
    private static final String ZSTD_1 = "zstd1-native";
    private static final String ZSTD_KEPT = "zstd3-reused-native";
    private static final String ZSTD_1_KEPT = "zstd1-reused-native";
    private static final String PGLZ_TUNED = "pglz-tuned-native";
    private static final String PAGE_FAST = "page-fast";
    private static final String PAGE_FAST_IN_C = "page-fast-native";

    /** For a Java codec, our C with the same design and the same bytes. Their ratio is what the JVM costs. */
    static final Map<String, String> SAME_IN_C = Map.of("pglz-pure", PGLZ_TUNED, PAGE_FAST, PAGE_FAST_IN_C);

    private static final Pattern LEVEL = Pattern.compile("(zstd|lz4hc|lz4fast|deflate):(.*)");

    /** The half of a known format that a user's C leaves to the format's own library. It gets no row. */
    public enum Lacks implements Implementation.Trait {
        COMPRESS,
        DECOMPRESS
    }

    /** A server can call it as C. It reaches any other codec through a socket. */
    public record InC(Supplier<SharedCodec> codec) implements Implementation.Trait {}

    /** Sizes that a setting of the server already gives. */
    public enum Bytes implements Implementation.Trait {
        AS_THE_SERVERS
    }

    public static final Catalogue<BlockCodec> CATALOGUE = new Catalogue<>(
            "codec",
            "Page codecs: size, speed and CPU, in Java and native.",
            Lists.concat(pglz(), lz4(), snappy(), forPages(), zstd(), baseline()),
            Choice.of(QUICK, COMPRESS, DECOMPRESS),
            Lists.concat(PageInput.WORKLOADS, Choice.of(Choice.Level.OFF, Shapes.WORKLOAD)),
            parameters());

    private static List<Parameter> parameters() {
        String cut = "what one block of --input or of the shapes is, a page by default";
        String memory = "where the blocks lie, on the Java heap by default";
        return List.of(
                Parameter.number("blocks", "pages compressed in one call", 1, 32, Choice.firstOf("1", "2", "4")),
                Parameter.oneOf(
                        "hole", "whether a page's free space is compressed too", Choice.firstOf("remove", "keep")),
                Parameter.size("cut", cut, "1", "16MB", List.of()).orWords("page", "file"),
                Parameter.oneOf("memory", memory, Choice.firstOf("heap", "native"))
                        .optional(),
                PageInput.UNPACK);
    }

    private CodecCatalogue() {}

    private static List<Implementation<BlockCodec>> pglz() {
        return List.of(
                java("pglz-pure", "pglz, byte for byte as PostgreSQL writes it", () -> new PglzCodec())
                        .writing(PGLZ)
                        .with(Bytes.AS_THE_SERVERS)
                        .against(PGLZ, PGLZ_IN_PLACE, PGLZ_TUNED),
                java("pglz-fast", "pglz that PostgreSQL reads, with a short search", () -> new PglzFastCodec())
                        .writing(PGLZ)
                        .against(PGLZ, PGLZ_IN_PLACE),
                entry(PGLZ, QUICK, Binding.JNA, "PostgreSQL's own C, with a copy each way", PglzNative::new)
                        .with(new InC(() -> SharedCodec.bundled("pglz", Bundled.POSTGRES))),
                ourC(
                                PGLZ_TUNED,
                                TIMED,
                                "the same bytes from our own C, on the heap in place",
                                () -> FfmCodec.pglz(Bundled.TUNED_PGLZ, "pglz-tuned"))
                        .writing(PGLZ)
                        .against(PGLZ, PGLZ_IN_PLACE)
                        .with(new InC(() -> SharedCodec.bundled("pglz", Bundled.TUNED_PGLZ))),
                entry(
                                PGLZ_IN_PLACE,
                                TIMED,
                                Binding.FFM,
                                "PostgreSQL's C, on the heap in place",
                                () -> FfmCodec.pglz(Bundled.POSTGRES, "pglz"))
                        .against(PGLZ));
    }

    private static List<Implementation<BlockCodec>> lz4() {
        return List.of(
                java("lz4-pure", "the LZ4 block format", () -> new Lz4Codec())
                        .with(new Implementation.Paths(_ -> Processor.spans()))
                        .writing(LZ4)
                        .against(LZ4),
                entry(LZ4, QUICK, Binding.JNI, "the LZ4 in lz4-java", Lz4Native::new),
                entry("lz4-jna", COUNTED, Binding.JNA, "the system's liblz4, with a copy each way", Lz4Jna::new)
                        .against(LZ4),
                entry(SYSTEM_LZ4, COUNTED, Binding.FFM, "the system's liblz4, on the heap in place", FfmCodec::lz4)
                        .against(LZ4),
                aircompressor("lz4-aircompressor", "lz4").writing(LZ4).against(LZ4));
    }

    private static List<Implementation<BlockCodec>> snappy() {
        return List.of(
                java("snappy-pure", "the raw Snappy format", () -> new SnappyCodec())
                        .with(new Implementation.Paths(_ -> Processor.spans()))
                        .writing(SNAPPY)
                        .against(SNAPPY),
                entry(SNAPPY, QUICK, Binding.JNI, "the Snappy in snappy-java", SnappyNative::new)
                        .with(new InC(SharedCodec::snappy)),
                aircompressor("snappy-aircompressor", "snappy").writing(SNAPPY).against(SNAPPY));
    }

    /** page-small keeps its tables between calls, so its main peers keep their contexts. */
    private static List<Implementation<BlockCodec>> forPages() {
        return List.of(
                java(PAGE_FAST, "each word against an earlier one", () -> new PageFastCodec())
                        .against(LZ4, PAGE_FAST_IN_C)
                        .with(new Implementation.Paths(_ -> Processor.path())),
                ourC(PAGE_FAST_IN_C, TIMED, "the same bytes from our own C, on the heap in place", FfmCodec::pageFast)
                        .writing(PAGE_FAST)
                        .against(LZ4)
                        .with(new Implementation.Paths(_ -> FfmCodec.pageFastPath()))
                        .with(new InC(() -> SharedCodec.bundled(PAGE_FAST, Bundled.PAGE_FAST))),
                java(
                                "page-small",
                                "tuples field by field, indexes in planes, then LZ and Huffman",
                                () -> new PageSmallCodec())
                        .with(new Implementation.Paths(_ -> Processor.bitMoves()))
                        .against(ZSTD_KEPT, ZSTD_1_KEPT, ZSTD, ZSTD_1));
    }

    private static List<Implementation<BlockCodec>> zstd() {
        return List.of(
                zstd(ZSTD, QUICK, "3, a new context each call, as the server", () -> ZstdNative.oneShot(3))
                        .against(ZSTD_KEPT),
                zstd(ZSTD_KEPT, QUICK, "3 with kept contexts", () -> ZstdNative.reusingContexts(3)),
                zstd(ZSTD_1, TIMED, "1, a new context each call", () -> ZstdNative.oneShot(1))
                        .against(ZSTD_1_KEPT),
                zstd(ZSTD_1_KEPT, QUICK, "1 with kept contexts", () -> ZstdNative.reusingContexts(1)),
                zstd(
                                "zstd3-dict-native",
                                COUNTED,
                                "3, kept contexts, a dictionary from other pages",
                                () -> ZstdNative.withDictionary(3))
                        .against(ZSTD_KEPT, ZSTD),
                entry("zstd3-ffm", COUNTED, Binding.FFM, "the system's libzstd, with the server's call", FfmCodec::zstd)
                        .against(ZSTD),
                aircompressor("zstd3-aircompressor", "zstd").writing(ZSTD).against(ZSTD));
    }

    private static Implementation<BlockCodec> zstd(
            String name, Choice.Level level, String how, Supplier<BlockCodec> factory) {
        return entry(name, level, Binding.FFM, "zstd level " + how, factory);
    }

    private static List<Implementation<BlockCodec>> baseline() {
        return List.of(Implementation.<BlockCodec>of(
                        COPY, TIMED, Binding.JAVA, "no compression: the limit of speed", () -> new CopyCodec())
                .with(Implementation.Origin.BASELINE));
    }

    /** Returns a codec of the catalogue, a level of a native one, or the user's class or C. */
    public static Implementation<BlockCodec> get(String name) {
        Matcher level = LEVEL.matcher(name);
        if (UsersLibrary.isNamedBy(name)) {
            return usersC(UsersLibrary.named(name));
        }
        if (level.matches()) {
            return level(level.group(1), level.group(2));
        }
        return CATALOGUE.getOrUsers(name, CodecCatalogue.class, users -> users.entry(LZ4, BlockCodec.class));
    }

    public static boolean isOffHeap(Case row) {
        return "native".equals(row.params().get("memory"));
    }

    /** Whether a name asks for a level, or for the user's C. */
    public static boolean beyondTheList(String name) {
        return UsersLibrary.isNamedBy(name) || LEVEL.matcher(name).matches();
    }

    private static Implementation<BlockCodec> level(String library, String digits) {
        return switch (library) {
            case "zstd" ->
                level(library, digits, -131_072, 22, ZstdNative::oneShot).against(ZSTD);
            case "deflate" -> {
                int level = number(library, digits, 1, 9);
                String name = library + ":" + level;
                yield entry(name, QUICK, Binding.JNI, "a level of the JDK's zlib", () -> new Deflate(level))
                        .against(ZSTD_KEPT);
            }
            case "lz4hc" ->
                level(library, digits, 1, 12, level -> FfmCodec.lz4("LZ4_compress_HC", level))
                        .against(LZ4);
            default ->
                level(library, digits, 1, 65_537, level -> FfmCodec.lz4("LZ4_compress_fast", level))
                        .against(LZ4);
        };
    }

    private static int number(String library, String digits, int min, int max) {
        int level = digits.matches("-?\\d{1,9}") ? Integer.parseInt(digits) : Integer.MAX_VALUE;
        if (level < min || level > max) {
            throw Failure.usage(library + ":N takes a level from " + min + " to " + max + ", not '" + digits + "'");
        }
        return level;
    }

    private static Implementation<BlockCodec> level(
            String library, String digits, int min, int max, IntFunction<BlockCodec> codecs) {
        int level = number(library, digits, min, max);
        String name = library + ":" + level;
        return entry(name, QUICK, Binding.FFM, "a level of the native library", () -> codecs.apply(level))
                .with(new InC(() -> SharedCodec.level(library, level)));
    }

    private static Implementation<BlockCodec> usersC(UsersLibrary library) {
        UsersCodec.Interface exported = UsersCodec.Interface.of(library);
        // The peers are called in place too, and are the code that a server links.
        String definer = switch (exported) {
            case PGLZ -> PGLZ_IN_PLACE;
            case LZ4 -> SYSTEM_LZ4;
            case OWN -> LZ4;
        };
        Supplier<BlockCodec> codecs = () -> new UsersCodec(library, CATALOGUE.get(definer)::create);
        Implementation<BlockCodec> entry = entry(library.name(), QUICK, Binding.FFM, "your C", codecs)
                .writing(exported == UsersCodec.Interface.OWN ? null : definer)
                .against(Stream.of(definer, exported == UsersCodec.Interface.PGLZ ? PGLZ : LZ4)
                        .distinct()
                        .toArray(String[]::new))
                .with(Implementation.Origin.USERS)
                .with(new Implementation.UsersFile(
                        () -> library.name() + ", " + Digests.shortened(library.provenance())))
                .with(new InC(() -> SharedCodec.of(library)));
        return !exported.compressesIn(library)
                ? entry.with(Lacks.COMPRESS)
                : exported.decompressesIn(library) ? entry : entry.with(Lacks.DECOMPRESS);
    }

    private static Implementation<BlockCodec> java(String name, String description, Supplier<BlockCodec> factory) {
        return Implementation.java(name, description, factory);
    }

    private static Implementation<BlockCodec> ourC(
            String name, Choice.Level level, String description, Supplier<BlockCodec> factory) {
        return entry(name, level, Binding.FFM, description, factory).with(Implementation.Origin.OUR_C);
    }

    private static Implementation<BlockCodec> aircompressor(String name, String format) {
        return Implementation.<BlockCodec>of(
                        name, COUNTED, Binding.JAVA, "Java with Unsafe", () -> new Aircompressor(format))
                .with(Implementation.Origin.THIRD_PARTY);
    }

    private static Implementation<BlockCodec> entry(
            String name, Choice.Level level, Binding binding, String description, Supplier<BlockCodec> factory) {
        return Implementation.of(name, level, binding, description, factory);
    }
}
