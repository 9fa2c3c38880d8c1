package pagedyno.input.wal;

import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import java.util.Arrays;
import java.util.Optional;
import pagedyno.codec.BlockCodec;
import pagedyno.codec.CopyCodec;
import pagedyno.codec.CorruptInputException;
import pagedyno.codec.lz4.Lz4Codec;
import pagedyno.codec.pglz.PglzCodec;
import pagedyno.kernel.page.PageKinds;
import pagedyno.kernel.page.Pages;

/** A full-page image as WAL stores it. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Image(Compression compression, byte[] stored, int holeOffset, int holeLength, int fork) {
    private static final ThreadLocal<BlockCodec> PGLZ = ThreadLocal.withInitial(PglzCodec::new);
    private static final ThreadLocal<BlockCodec> LZ4 = ThreadLocal.withInitial(Lz4Codec::new);
    private static final ThreadLocal<ZstdDecompressCtx> ZSTD = ThreadLocal.withInitial(ZstdDecompressCtx::new);

    /** Returns the whole page, with zeros in its hole. It is empty where the image does not decompress. */
    public Optional<byte[]> restore() {
        byte[] page = new byte[Pages.SIZE];
        if (!decompress(page, Pages.SIZE - holeLength)) {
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

    private boolean decompress(byte[] page, int length) {
        try {
            if (compression == Compression.ZSTD) {
                return ZSTD.get().decompressByteArray(page, 0, length, stored, 0, stored.length) == length;
            }
            BlockCodec codec = compression == Compression.OFF
                    ? new CopyCodec()
                    : (compression == Compression.PGLZ ? PGLZ : LZ4).get();
            codec.decompress(stored, 0, stored.length, page, 0, length);
            return true;
        } catch (CorruptInputException | ZstdException e) {
            return false;
        }
    }
}
