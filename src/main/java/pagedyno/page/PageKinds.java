package pagedyno.page;

import static pagedyno.bytes.LittleEndian.intAt;
import static pagedyno.bytes.LittleEndian.u16At;

/** Tells the access method of a page from its special space. */
public final class PageKinds {
    private PageKinds() {}

    public static String of(byte[] page) {
        if (!Pages.isSane(page)) {
            return "other";
        }
        int lastWord = u16At(page, Pages.SIZE - 2);
        return switch (Pages.SIZE - Pages.special(page)) {
            case 0 -> Pages.lower(page) == Pages.HEADER ? "other" : "heap";
            case 16 -> lastWord == 0xFF80 ? "hash" : lastWord == 0xFF81 ? "gist" : "btree";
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
        return intAt(page, Pages.SIZE - 8) == 0x1717 ? "sequence" : "gin";
    }
}
