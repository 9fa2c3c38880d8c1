package pagedyno.support;

import java.util.List;
import java.util.Optional;
import pagedyno.bench.codec.CodecCatalogue;
import pagedyno.codec.BlockCodec;
import pagedyno.codec.CorruptInputException;
import pagedyno.harness.result.Binding;
import pagedyno.harness.result.Peer;
import pagedyno.harness.suite.Implementation;

/** Calls codecs on guarded slices. The arrays end with their slices for even lengths, so that a read beyond fails too. */
public final class Codecs {
    public static final List<String> OURS = CodecCatalogue.CATALOGUE.implementations().stream()
            .filter(codec -> codec.probe().binding() == Binding.JAVA && !(codec.create() instanceof Peer))
            .map(Implementation::name)
            .toList();

    private Codecs() {}

    public static BlockCodec named(String name) {
        return CodecCatalogue.get(name).create();
    }

    /** Is empty for a refusal. */
    public static Optional<byte[]> compress(BlockCodec codec, byte[] input) {
        Guarded source = Guarded.holding(input, input.length % 3 == 0 ? 0 : 3, after(input.length));
        Guarded target = new Guarded(codec.maxCompressedLength(input.length), 5, after(input.length));
        int length = codec.compress(source.array, source.offset, source.length, target.array, target.offset);
        return Optional.of(target.first(Math.max(0, length))).filter(_ -> length != BlockCodec.REFUSED);
    }

    /** Is empty where the codec calls the block corrupt. */
    public static Optional<byte[]> decompress(BlockCodec codec, byte[] block, int length) {
        Guarded source = Guarded.holding(block, 3, after(block.length));
        Guarded target = new Guarded(length, length % 3 == 0 ? 0 : 5, after(length));
        try {
            codec.decompress(source.array, source.offset, source.length, target.array, target.offset, length);
            return Optional.of(target.first(length));
        } catch (CorruptInputException e) {
            var _ = target.first(0);
            return Optional.empty();
        }
    }

    private static int after(int length) {
        return length % 2 * 64;
    }
}
