package pagedyno.input.corpus;

import java.io.Serializable;
import java.util.List;
import pagedyno.harness.result.Part;

/**
 * Bytes that one call takes.
 *
 * @param pages how many pages were joined to make it, or 0 for other data
 * @param holes how many of them lost a hole
 * @param origin where it starts, such as "page 3 of base/5/16384"
 * @param file the user's file in which it starts; empty for other data
 */
@SuppressWarnings("ArrayRecordComponent") // The codecs take arrays, and blocks are never compared.
public record Block(String kind, byte[] bytes, int pages, int holes, String origin, String file)
        implements Serializable {
    public static Block of(byte[] bytes) {
        return new Block("", bytes, 0, 0, "", "");
    }

    public List<Part> parts() {
        Part ofItsKind = new Part(Part.By.KIND, kind);
        return file.isEmpty() ? List.of(ofItsKind) : List.of(ofItsKind, new Part(Part.By.FILE, file));
    }

    /** The server's rule: a compressed image also costs two bytes for the length of each hole. */
    public boolean isWorthStoringAs(int compressedLength) {
        return compressedLength >= 0 && compressedLength + 2 * holes < bytes.length;
    }
}
