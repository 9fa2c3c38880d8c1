package pagedyno.kernel.page;

import static pagedyno.kernel.bytes.LittleEndian.intAt;
import static pagedyno.kernel.bytes.LittleEndian.u16At;

import java.util.Map;

/** Tells the access method of a page from its special space. */
public final class PageKinds {
    private static final int SEQUENCE_MAGIC = 0x1717;
    private static final int GIN_FLAGS = 0xFF;

    /** By the page id at the end of their special space. */
    private static final Map<Integer, String> EXTENSIONS = Map.of(0xFF83, "bloom", 0xFF84, "ivfflat", 0xFF90, "hnsw");

    /** The bytes of a TOAST tuple before its data, and with the most that it holds. */
    private static final int CHUNK_HEADER = 36;

    private static final int FULL_CHUNK = 2032;

    private PageKinds() {}

    public static String of(byte[] page) {
        if (!Pages.isSane(page)) {
            return "other";
        }
        int lastWord = u16At(page, Pages.SIZE - 2);
        return switch (Pages.SIZE - Pages.special(page)) {
            case 0 -> Pages.lower(page) == Pages.HEADER ? "other" : isToast(page) ? "toast" : "heap";
            case 16 -> lastWord == 0xFF80 ? "hash" : lastWord == Pages.GIST_PAGE_ID ? "gist" : "btree";
            case 8 -> eightByteKind(page, lastWord);
            default -> "other";
        };
    }

    private static String eightByteKind(byte[] page, int lastWord) {
        if (lastWord == 0xFF82) {
            return "spgist";
        }
        if (lastWord >= 0xF091 && lastWord <= 0xF093) {
            return "brin";
        }
        return intAt(page, Pages.SIZE - 8) == SEQUENCE_MAGIC
                ? "sequence"
                : lastWord <= GIN_FLAGS ? "gin" : EXTENSIONS.getOrDefault(lastWord, "other");
    }

    /** Each tuple is an id, a number and bytes under a four-byte header, which another table would not give to short ones. */
    private static boolean isToast(byte[] page) {
        boolean telling = false;
        for (int item = 1; item <= Pages.itemCount(page); item++) {
            int at = Pages.offset(Pages.pointer(page, item));
            int length = Pages.length(Pages.pointer(page, item));
            if (length > 0
                    && (length < CHUNK_HEADER
                            || length > FULL_CHUNK
                            || at + length > Pages.SIZE
                            || Tuples.attributes(page, at) != 3
                            || intAt(page, at + CHUNK_HEADER - 4) != (length - CHUNK_HEADER + 4) << 2)) {
                return false;
            }
            telling |= length == FULL_CHUNK || (length > 0 && length < CHUNK_HEADER + 127);
        }
        return telling;
    }
}
