package pagedyno.input.corpus;

import java.io.Serializable;

/**
 * Bytes that one call takes.
 *
 * @param pages how many pages were joined to make it, or 0 for other data
 * @param holes how many of them lost a hole
 * @param origin where it starts, such as "page 3 of base/5/16384"
 */
@SuppressWarnings("ArrayRecordComponent") // The codecs take arrays, and blocks are never compared.
public record Block(String kind, byte[] bytes, int pages, int holes, String origin) implements Serializable {
    public static Block of(byte[] bytes) {
        return new Block("", bytes, 0, 0, "");
    }

    /** The server's rule: a compressed image also costs two bytes for the length of each hole. */
    public boolean isWorthStoringAs(int compressedLength) {
        return compressedLength >= 0 && compressedLength + 2 * holes < bytes.length;
    }
}
