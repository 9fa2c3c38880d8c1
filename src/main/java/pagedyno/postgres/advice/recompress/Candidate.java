package pagedyno.postgres.advice.recompress;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pagedyno.bench.codec.CodecCatalogue;
import pagedyno.codec.BlockCodec;
import pagedyno.harness.result.Lists;
import pagedyno.harness.suite.Implementation;
import pagedyno.input.wal.Compression;

/**
 * A way to store images.
 *
 * @param setting the value of {@code wal_compression} that it is, if PostgreSQL has it
 * @param joins the candidate whose codec it uses once for all images of a record
 */
public record Candidate(
        String name,
        Implementation<BlockCodec> codec,
        @Nullable Compression setting,
        @Nullable Candidate joins) {
    public static final String JOINED = "joined";

    public static List<String> ours() {
        return CodecCatalogue.CATALOGUE.ourJava().stream()
                .filter(name -> !CodecCatalogue.get(name).has(CodecCatalogue.Bytes.AS_THE_SERVERS))
                .toList();
    }

    /** With the code that a server links, and its own calls. */
    public static Candidate of(Compression setting) {
        Implementation<BlockCodec> codec = switch (setting) {
            case OFF -> CodecCatalogue.get(CodecCatalogue.COPY);
            case PGLZ -> CodecCatalogue.get("pglz-ffm");
            case LZ4 -> CodecCatalogue.get("lz4-ffm");
            case ZSTD -> CodecCatalogue.get("zstd3-ffm");
        };
        return new Candidate(setting.toString(), codec, setting, null);
    }

    public static List<Candidate> named(List<String> names) {
        List<Candidate> settings = Stream.of(Compression.PGLZ, Compression.LZ4, Compression.ZSTD)
                .filter(setting -> names.contains(setting.toString()))
                .map(Candidate::of)
                .toList();
        List<Candidate> all = new ArrayList<>(settings);
        if (names.contains(JOINED)) {
            settings.forEach(base -> all.add(new Candidate(base.name + "-" + JOINED, base.codec, null, base)));
        }
        Lists.where(ours(), names::contains)
                .forEach(name -> all.add(new Candidate(name, CodecCatalogue.get(name), null, null)));
        return all;
    }
}
