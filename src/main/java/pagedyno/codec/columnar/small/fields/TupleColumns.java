package pagedyno.codec.columnar.small.fields;

import java.util.Arrays;
import pagedyno.kernel.page.Pages;

/** The line pointers and tuple headers of a heap page, as columns. */
final class TupleColumns {
    /** By line pointer. */
    final long[] states = new long[Column.MOST];

    /** By redirect. */
    final long[] targets = new long[Column.MOST];

    /** From the page's end down: which tuple lies there, counted by the line pointers that have one. */
    final long[] ranks = new long[Column.MOST];

    /** By rank: its line pointer, from 0. */
    final int[] byRank = new int[Column.MOST];

    // By tuple, in the order that the next method gives.
    final long[] xmin = new long[Column.MOST];
    final long[] xmax = new long[Column.MOST];
    final long[] cidAndBlock = new long[Column.MOST];
    final long[] ctidItem = new long[Column.MOST];
    final long[] status = new long[Column.MOST];
    final long[] groups = new long[Column.MOST];
    final long[][] headers = {xmin, xmax, cidAndBlock, ctidItem, status, groups};
    final int[] items = new int[Column.MOST];

    /** By line pointer: its tuple. */
    final int[] tupleOf = new int[Column.MOST];

    int pointers;
    int tuples;

    /** Lists the tuples by line pointer, but an updated one at its redirect, where its row began. */
    void order() {
        Arrays.fill(tupleOf, 0, pointers, -1);
        for (int item = 0, found = 0, redirects = 0; item < pointers; item++) {
            int target = states[item] == Pages.REDIRECT ? (int) targets[redirects++] - 1 : item;
            if (target >= 0 && target < pointers && states[target] == Pages.NORMAL && tupleOf[target] < 0) {
                tupleOf[target] = found;
                items[found++] = target;
            }
        }
    }

    /** Returns 1 or 0. */
    static int is(int state, int wanted) {
        return (1 << wanted >> state) & 1;
    }
}
