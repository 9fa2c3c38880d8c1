package pagedyno.hot;

import java.util.Arrays;
import pagedyno.kernel.page.Pages;

/** A relation's pages in memory. It can go back to a saved state without allocating. */
final class PageFile {
    private final byte[] empty;
    private byte[][] pages = new byte[16][];
    private byte[][] saved = new byte[0][];
    private int count;

    PageFile(int specialBytes) {
        empty = Pages.create(specialBytes);
    }

    byte[] get(int block) {
        return pages[block];
    }

    int count() {
        return count;
    }

    /** Returns the new block. */
    int extend() {
        if (count == pages.length) {
            pages = Arrays.copyOf(pages, 2 * count);
        }
        if (pages[count] == null) {
            pages[count] = new byte[Pages.SIZE];
        }
        System.arraycopy(empty, 0, pages[count], 0, Pages.SIZE);
        return count++;
    }

    void save() {
        saved = Arrays.stream(pages, 0, count).map(byte[]::clone).toArray(byte[][]::new);
    }

    void restore() {
        count = saved.length;
        for (int block = 0; block < count; block++) {
            System.arraycopy(saved[block], 0, pages[block], 0, Pages.SIZE);
        }
    }
}
