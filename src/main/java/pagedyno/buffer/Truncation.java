package pagedyno.buffer;

import java.util.Arrays;
import java.util.Comparator;

/** Which blocks of a relation go: in each fork, those from a first one up to the fork's size. */
public final class Truncation {
    public static final Comparator<Truncation> BY_RELATION =
            (a, b) -> a.relation.compareTo(b.relation.space(), b.relation.number());

    private final Relation relation;
    private final int[] firstBlocks;
    private final int[] sizes;

    public Truncation(Relation relation, int[] firstBlocks, int[] sizes) {
        this.relation = relation;
        this.firstBlocks = Arrays.copyOf(firstBlocks, Relation.FORKS);
        this.sizes = Arrays.copyOf(sizes, Relation.FORKS);
    }

    public Relation relation() {
        return relation;
    }

    public int firstBlock(int fork) {
        return firstBlocks[fork];
    }

    /** Exact only in recovery, so only the lookup strategies may use it. */
    public int size(int fork) {
        return sizes[fork];
    }

    public int blocks() {
        int blocks = 0;
        for (int fork = 0; fork < Relation.FORKS; fork++) {
            blocks += sizes[fork] - firstBlocks[fork];
        }
        return blocks;
    }

    boolean covers(long space, long file, int block) {
        return (int) file == relation.number()
                && space == relation.space()
                && block >= firstBlocks[(int) (file >>> 32)];
    }
}
