package pagedyno.bench;

import static pagedyno.bench.Choice.Level.COUNTED;
import static pagedyno.bench.Choice.Level.QUICK;
import static pagedyno.bench.Choice.Level.TIMED;

import java.lang.reflect.Constructor;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import pagedyno.codec.BlockCodec;
import pagedyno.codec.CopyCodec;
import pagedyno.codec.columnar.PageFastCodec;
import pagedyno.codec.columnar.PageSmallCodec;
import pagedyno.codec.lz4.Lz4Codec;
import pagedyno.codec.pglz.PglzCodec;
import pagedyno.codec.pglz.PglzFastCodec;
import pagedyno.codec.snappy.SnappyCodec;
import pagedyno.peer.Aircompressor;
import pagedyno.peer.Lz4Ffm;
import pagedyno.peer.Lz4Jna;
import pagedyno.peer.Lz4Native;
import pagedyno.peer.PglzNative;
import pagedyno.peer.SnappyNative;
import pagedyno.peer.ZstdDictionary;
import pagedyno.peer.ZstdFfm;
import pagedyno.peer.ZstdNative;
import pagedyno.result.Failure;

/** The page codecs. */
public final class CodecCatalogue {
    public static final String COMPRESS = "compress";
    public static final String DECOMPRESS = "decompress";
    public static final String COPY = "copy";

    private static final String PGLZ = "pglz-native";
    private static final String LZ4 = "lz4-native";
    private static final String SNAPPY = "snappy-native";
    private static final String ZSTD = "zstd3-native";

    public static final Catalogue<BlockCodec> CATALOGUE = new Catalogue<>(
            "codec",
            "Page codecs: size, speed and CPU, in Java and native.",
            List.of(
                    entry("pglz-pure", QUICK, PGLZ, "pglz, byte for byte as PostgreSQL writes it", PglzCodec::new),
                    entry(
                            "pglz-fast",
                            TIMED,
                            PGLZ,
                            "pglz that PostgreSQL reads, with a short search",
                            PglzFastCodec::new),
                    entry(PGLZ, QUICK, null, "PostgreSQL's own C", PglzNative::new),
                    entry("lz4-pure", QUICK, LZ4, "the LZ4 block format", Lz4Codec::new),
                    entry(LZ4, QUICK, null, "the LZ4 in lz4-java", Lz4Native::new),
                    entry("lz4-jna", COUNTED, LZ4, "the system's liblz4, with a copy each way", Lz4Jna::new),
                    entry("lz4-ffm", COUNTED, LZ4, "the system's liblz4, on the heap in place", Lz4Ffm::new),
                    entry("lz4-aircompressor", COUNTED, LZ4, "Java with Unsafe", Aircompressor::lz4),
                    entry("snappy-pure", TIMED, SNAPPY, "the raw Snappy format", SnappyCodec::new),
                    entry(SNAPPY, TIMED, null, "the Snappy in snappy-java", SnappyNative::new),
                    entry("snappy-aircompressor", COUNTED, SNAPPY, "Java with Unsafe", Aircompressor::snappy),
                    entry("page-fast", QUICK, LZ4, "each item against its neighbour, or LZ4", PageFastCodec::new),
                    entry(
                            "page-small",
                            QUICK,
                            ZSTD,
                            "items split into planes, then Huffman and LZ",
                            PageSmallCodec::new),
                    entry(
                            "zstd1-native",
                            TIMED,
                            null,
                            "zstd level 1, a new context each call",
                            () -> ZstdNative.oneShot(1)),
                    entry(
                            ZSTD,
                            QUICK,
                            null,
                            "zstd level 3, a new context each call, as the server",
                            () -> ZstdNative.oneShot(3)),
                    entry(
                            "zstd3-reused-native",
                            COUNTED,
                            ZSTD,
                            "zstd level 3 with kept contexts",
                            () -> ZstdNative.reusingContexts(3)),
                    entry(
                            "zstd3-dict-native",
                            COUNTED,
                            ZSTD,
                            "zstd level 3, kept contexts, a dictionary from other pages",
                            ZstdDictionary::new),
                    entry("zstd3-ffm", COUNTED, ZSTD, "the system's libzstd, with the server's call", ZstdFfm::new),
                    entry("zstd3-aircompressor", COUNTED, ZSTD, "Java with Unsafe", Aircompressor::zstd),
                    entry(COPY, TIMED, null, "no compression: the limit of speed", CopyCodec::new)),
            Choice.of(QUICK, COMPRESS, DECOMPRESS),
            PageInput.WORKLOADS,
            List.of(
                    Parameter.number("blocks", "pages compressed in one call", 1, 32, Choice.firstOf("1", "2", "4")),
                    Parameter.oneOf(
                            "hole",
                            "whether a page's free space is compressed too",
                            Choice.firstOf("remove", "keep"))));

    private CodecCatalogue() {}

    /** Returns a codec of the catalogue, or the user's class of that name. */
    public static Implementation<BlockCodec> get(String name) {
        return CATALOGUE.find(name).or(() -> usersCodec(name)).orElseGet(() -> {
            if (name.matches("[\\w.$]*[A-Z.][\\w.$]*")) {
                throw Failure.usage("class " + name + " was not found: give its jar or folder with --classpath");
            }
            return CATALOGUE.get(name);
        });
    }

    /** Returns the native codec that reads a codec's format: its peer, where their names start alike. */
    public static Optional<Implementation<BlockCodec>> nativeDecoder(Implementation<BlockCodec> codec) {
        return Optional.ofNullable(codec.peer())
                .filter(peer -> codec.name().matches(peer.replace("-native", "-(pure|fast)")))
                .map(CATALOGUE::get);
    }

    private static Optional<Implementation<BlockCodec>> usersCodec(String className) {
        try {
            Constructor<? extends BlockCodec> constructor =
                    Class.forName(className).asSubclass(BlockCodec.class).getConstructor();
            return Optional.of(entry(className, QUICK, LZ4, "your class", () -> {
                try {
                    return constructor.newInstance();
                } catch (ReflectiveOperationException e) {
                    throw new IllegalStateException(e);
                }
            }));
        } catch (ClassNotFoundException e) {
            return Optional.empty();
        } catch (ClassCastException e) {
            throw Failure.usage(className + " does not implement " + BlockCodec.class.getName());
        } catch (NoSuchMethodException e) {
            throw Failure.usage(className + " needs a public constructor without arguments");
        } catch (LinkageError e) {
            throw new Failure(className + " does not load: " + Failure.rootCause(e));
        }
    }

    private static Implementation<BlockCodec> entry(
            String name, Choice.Level level, @Nullable String peer, String description, Supplier<BlockCodec> factory) {
        return new Implementation<>(name, level, peer, description, factory);
    }
}
