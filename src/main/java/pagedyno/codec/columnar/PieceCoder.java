package pagedyno.codec.columnar;

import pagedyno.page.Pages;

/** Codes one piece of a block: a page, with or without its hole, or any other 1 to 8192 bytes. */
interface PieceCoder {
    /** The size of the scratch array for a coded piece. Even a corrupt one cannot lead a decoder beyond it. */
    int ROOM = 4 * Pages.SIZE;

    /** Writes from index 0, and returns the length. The piece is stored as it is unless that is below its own. */
    int encode(byte[] source, int from, int length, byte[] packed);

    void decode(byte[] packed, int packedLength, byte[] target, int to, int length);
}
