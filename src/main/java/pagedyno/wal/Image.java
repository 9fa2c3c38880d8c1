package pagedyno.wal;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import pagedyno.codec.BlockCodec;
import pagedyno.codec.CopyCodec;
import pagedyno.codec.CorruptInputException;
import pagedyno.codec.lz4.Lz4Codec;
import pagedyno.codec.pglz.PglzCodec;
import pagedyno.page.PageKinds;
import pagedyno.page.Pages;
import pagedyno.peer.ZstdNative;

/** A full-page image as WAL stores it. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Image(Compression compression, byte[] stored, int holeOffset, int holeLength, int fork) {
    private static final ThreadLocal<Map<Compression, BlockCodec>> DECODERS =
            ThreadLocal.withInitial(() -> new EnumMap<>(Compression.class));

    /** Returns the whole page, with zeros in its hole. It is empty where the image does not decompress. */
    public Optional<byte[]> restore() {
        byte[] page = new byte[Pages.SIZE];
        try {
            DECODERS.get()
                    .computeIfAbsent(compression, Image::decoder)
                    .decompress(stored, 0, stored.length, page, 0, Pages.SIZE - holeLength);
        } catch (CorruptInputException e) {
            return Optional.empty();
        }
        System.arraycopy(page, holeOffset, page, holeOffset + holeLength, Pages.SIZE - holeOffset - holeLength);
        Arrays.fill(page, holeOffset, holeOffset + holeLength, (byte) 0);
        return Optional.of(page);
    }

    /** Names the kind of the restored page. */
    public String kind(byte[] page) {
        return fork == 1 ? "fsm" : fork == 2 ? "vm" : PageKinds.of(page);
    }

    private static BlockCodec decoder(Compression compression) {
        return switch (compression) {
            case OFF -> new CopyCodec();
            case PGLZ -> new PglzCodec();
            case LZ4 -> new Lz4Codec();
            case ZSTD -> ZstdNative.reusingContexts(3);
        };
    }
}
