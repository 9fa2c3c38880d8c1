package pagedyno.input.corpus;

import java.util.Arrays;
import java.util.function.Consumer;
import pagedyno.kernel.page.Pages;

/** Takes the holes out of pages, and joins neighbours into blocks. */
public final class BlockJoiner implements PageSink {
    private final int pagesPerBlock;
    private final boolean keepsHoles;
    private final Consumer<Block> next;
    private final byte[] joined;
    private String firstKind = "";
    private String firstOrigin = "";
    private String firstFile = "";
    private int length;
    private int pages;
    private int holes;

    public BlockJoiner(int pagesPerBlock, boolean keepsHoles, Consumer<Block> next) {
        this.pagesPerBlock = pagesPerBlock;
        this.keepsHoles = keepsHoles;
        this.next = next;
        this.joined = new byte[pagesPerBlock * Pages.SIZE];
    }

    @Override
    public void nextIsFrom(String origin, String file) {
        if (pages == 0) {
            firstOrigin = origin;
            firstFile = file;
        }
    }

    @Override
    public void page(String kind, byte[] page, int holeOffset, int holeLength) {
        int cut = keepsHoles ? 0 : holeLength;
        int head = cut == 0 ? 0 : holeOffset;
        System.arraycopy(page, 0, joined, length, head);
        System.arraycopy(page, head + cut, joined, length + head, Pages.SIZE - head - cut);
        length += Pages.SIZE - cut;
        holes += cut == 0 ? 0 : 1;
        if (pages++ == 0) {
            firstKind = kind;
        }
        if (pages == pagesPerBlock) {
            endOfRun();
        }
    }

    @Override
    public void endOfRun() {
        if (pages > 0) {
            next.accept(new Block(firstKind, Arrays.copyOf(joined, length), pages, holes, firstOrigin, firstFile));
        }
        length = 0;
        pages = 0;
        holes = 0;
    }
}
