package pagedyno.codec;

import static pagedyno.kernel.bytes.LittleEndian.u16At;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import pagedyno.bench.codec.CodecCatalogue;
import pagedyno.support.Codecs;
import pagedyno.support.Samples;

/** The first byte picks a codec, and two more a length. The rest is decoded within guards, and must survive a round trip. */
public final class CodecFuzzer {
    private static final List<BlockCodec> CODECS =
            CodecCatalogue.CATALOGUE.ourJava().stream().map(Codecs::named).toList();

    private CodecFuzzer() {}

    public static List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>();
        for (int i = 0; i < Samples.PAGES.size(); i += 5) {
            byte[] page = Samples.PAGES.get(i).bytes();
            byte[] header = {(byte) (i / 5 % CODECS.size()), (byte) page.length, (byte) (page.length >>> 8)};
            seeds.add(Samples.concat(
                    header,
                    i % 7 == 0
                            ? page
                            : Codecs.compress(CODECS.get(header[0]), page).orElse(page)));
        }
        return seeds;
    }

    public static void fuzzerTestOneInput(byte[] data) {
        if (data.length >= 3) {
            BlockCodec codec = CODECS.get(Math.floorMod(data[0], CODECS.size()));
            byte[] rest = Arrays.copyOfRange(data, 3, data.length);
            var _ = Codecs.decompress(codec, rest, u16At(data, 1));
            Codecs.compress(codec, rest).ifPresent(block -> {
                if (!Arrays.equals(
                        rest, Codecs.decompress(codec, block, rest.length).orElse(null))) {
                    throw new AssertionError("the round trip failed");
                }
            });
        }
    }
}
